#include "arena/views/terminal/board.h"

static int columns_per_cell(zoom scale) {
    return scale == ZOOM_SQUARE ? 2 : 1;
}

static int cells_per_row(const canvas *page, zoom scale) {
    return scale == ZOOM_SMALL && canvas_is_rich(page) ? 2 : 1;
}

area board_extent(const canvas *page, const board *cells, zoom scale) {
    int stacked = cells_per_row(page, scale);
    return (area){.rows = (cells->rows + stacked - 1) / stacked,
                  .cols = cells->cols * columns_per_cell(scale)};
}

/* ---- Scrolling ---- */

void viewport_fit(viewport *sight, const canvas *page, const board *cells, zoom scale, area place) {
    sight->rows = least(cells->rows, greatest(place.rows, 0) * cells_per_row(page, scale));
    sight->cols = least(cells->cols, greatest(place.cols, 0) / columns_per_cell(scale));
    viewport_shift(sight, cells, (desc_pos){0, 0});
}

void viewport_shift(viewport *sight, const board *cells, desc_pos by) {
    sight->corner.row = greatest(0, least(sight->corner.row + by.row, cells->rows - sight->rows));
    sight->corner.col = greatest(0, least(sight->corner.col + by.col, cells->cols - sight->cols));
}

/* Centring at a jump, rather than creeping along, keeps the picture still most of the time. */
static int32_t shift_to_follow(int32_t offset, int32_t span) {
    int32_t margin = span / 6;
    return offset < margin || offset >= span - margin ? offset - span / 2 : 0;
}

void viewport_follow(viewport *sight, const board *cells, desc_pos focus) {
    viewport_shift(sight, cells,
                   (desc_pos){shift_to_follow(focus.row - sight->corner.row, sight->rows),
                              shift_to_follow(focus.col - sight->corner.col, sight->cols)});
}

/* ---- Drawing ---- */

static const char *line_for(const canvas *page, uint32_t links) {
    static const char *const rich[] = {" ", "╹", "╺", "┗", "╻", "┃", "┏", "┣",
                                       "╸", "┛", "━", "┻", "┓", "┫", "┳", "╋"};
    static const char *const ascii[] = {" ", "|", "-", "+", "|", "|", "+", "+",
                                        "-", "+", "-", "+", "+", "+", "+", "+"};
    return canvas_pick(page, rich[links & 15], ascii[links & 15]);
}

static void draw_stacked(canvas *page, area place, ink upper, ink lower) {
    if (upper == lower) {
        canvas_write(page, place, (style){.back = upper}, " ");
    } else {
        canvas_write(page, place, (style){.fore = upper, .back = lower}, "▀");
    }
}

void tile_draw(canvas *page, area place, tile cell, zoom scale) {
    place.cols = least(place.cols, columns_per_cell(scale));
    if (cells_per_row(page, scale) == 2) {
        canvas_write(page, place, (style){.fore = cell.dot}, "■");
        return;
    }
    const char *symbol = canvas_pick(page, cell.symbol, cell.ascii);
    int written =
        canvas_write(page, place, cell.look, symbol ? symbol : line_for(page, cell.links));
    if (written < place.cols) {
        const char *bridge = cell.links >> DESC_EAST & 1 ? canvas_pick(page, "━", "-") : " ";
        canvas_write(page, (area){place.top, place.left + written, place.rows, 1}, cell.look,
                     bridge);
    }
}

void board_draw(canvas *page, area place, const board *cells, zoom scale, const viewport *sight) {
    int stacked = cells_per_row(page, scale);
    int wide = columns_per_cell(scale);
    for (int32_t row = 0; row < sight->rows; row += stacked) {
        for (int32_t col = 0; col < sight->cols; col++) {
            desc_pos at = {sight->corner.row + row, sight->corner.col + col};
            area spot = {place.top + row / stacked, place.left + col * wide, 1, wide};
            tile cell = cells->tile_at(cells->context, at);
            if (stacked == 1) {
                tile_draw(page, spot, cell, scale);
            } else if (row + 1 < sight->rows) {
                tile below = cells->tile_at(cells->context, desc_neighbor(at, DESC_SOUTH));
                draw_stacked(page, spot, cell.dot, below.dot);
            } else {
                draw_stacked(page, spot, cell.dot, INK_DEFAULT);
            }
        }
    }
}
