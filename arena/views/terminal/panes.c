#include "arena/views/terminal/panes.h"

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"

/* A panel under its board takes BRIEF_ROWS, or as few as TIGHT_ROWS if that saves scrolling. */
enum { BRIEF_ROWS = 4, TIGHT_ROWS = 2, ROOMY_ROWS = 20, GUTTER = 2, MIN_BOARD_COLS = 20 };

typedef struct layout {
    zoom scale;
    int across, down;
    bool beside; /* the panel stands beside the board, not under it */
} layout;

/* A pane's share of the room, less a column between neighbours. */
static area slot_of(area room, layout plan, int index) {
    int rows = room.rows / plan.down;
    int cols = (room.cols + 1) / plan.across;
    return (area){room.top + index / plan.across * rows, room.left + index % plan.across * cols,
                  rows, cols - 1};
}

/* What a slot leaves for the board, after the title and the panel. */
static area board_room(area slot, layout plan, area extent) {
    int rows = slot.rows - 1;
    if (plan.beside) {
        return (area){.rows = rows, .cols = slot.cols - GUTTER - PANEL_COLS};
    }
    int panel_rows = extent.rows <= rows - TIGHT_ROWS ? TIGHT_ROWS : least(BRIEF_ROWS, rows / 3);
    return (area){.rows = rows - panel_rows, .cols = slot.cols};
}

/* How many of the board's cells the plan shows. */
static int64_t cells_shown(const canvas *page, area room, const board *cells, layout plan) {
    area slot = slot_of(room, plan, 0);
    if (plan.beside &&
        (slot.rows <= PANEL_ROWS || slot.cols < MIN_BOARD_COLS + GUTTER + PANEL_COLS)) {
        return -1;
    }
    viewport sight = {0};
    viewport_fit(&sight, page, cells, plan.scale,
                 board_room(slot, plan, board_extent(page, cells, plan.scale)));
    return (int64_t)sight.rows * sight.cols;
}

/* Panels beside and a single row of panes are preferred, so another plan must show more. A roomy
 * panel is worth some cells of a board that scrolls anyway. */
static layout best_layout(const canvas *page, area room, const board *cells, int count,
                          zoom scale) {
    const layout plans[] = {{scale, count, 1, true},
                            {scale, count, 1, false},
                            {scale, (count + 1) / 2, count > 2 ? 2 : count, false}};
    int64_t all = (int64_t)cells->rows * cells->cols;
    layout best = plans[0];
    for (int i = 1; i < (count > 2 ? 3 : 2); i++) {
        int64_t shown = cells_shown(page, room, cells, plans[i]);
        int64_t best_shown = cells_shown(page, room, cells, best);
        if (shown > best_shown && (shown == all || !best.beside || shown > 2 * best_shown)) {
            best = plans[i];
        }
    }
    return best;
}

static layout choose_layout(const canvas *page, area room, const board *cells, int count,
                            bool other_zoom) {
    layout square = best_layout(page, room, cells, count, ZOOM_SQUARE);
    bool fits = cells_shown(page, room, cells, square) == (int64_t)cells->rows * cells->cols;
    return fits != other_zoom ? square : best_layout(page, room, cells, count, ZOOM_SMALL);
}

/* An arrow for each side on which the board goes on. The caller frees them. */
static char *scroll_arrows(const canvas *page, const pane *which) {
    static const char *const arrows[][2] = {{"↑", "^"}, {"→", ">"}, {"↓", "v"}, {"←", "<"}};
    const viewport *sight = &which->sight;
    const int32_t hidden[] = {[DESC_NORTH] = sight->corner.row,
                              [DESC_EAST] = which->cells.cols - sight->corner.col - sight->cols,
                              [DESC_SOUTH] = which->cells.rows - sight->corner.row - sight->rows,
                              [DESC_WEST] = sight->corner.col};
    char *text = string_copy("");
    for (int side = DESC_NORTH; side <= DESC_WEST; side++) {
        if (hidden[side] > 0) {
            string_append(&text, "%s%s", *text ? "" : " ",
                          canvas_pick(page, arrows[side][0], arrows[side][1]));
        }
    }
    return text;
}

/* Long names are cut short to leave room for the arrows. */
static void draw_title(canvas *page, area line, const pane *which) {
    char *arrows = scroll_arrows(page, which);
    area names = {line.top, line.left, 1, line.cols - text_width(arrows)};
    canvas_print(page, &names, STYLE_BOLD, "%s", which->title);
    if (which->subtitle) {
        canvas_print(page, &names, STYLE_PLAIN, " %s", which->subtitle);
    }
    names.cols += text_width(arrows);
    canvas_write(page, names, STYLE_FAINT, arrows);
    free(arrows);
}

static void scroll_pane(pane *which, const framing *wishes) {
    viewport *sight = &which->sight;
    if (!wishes->roaming) {
        viewport_follow(sight, &which->cells, which->focus);
    }
    viewport_shift(sight, &which->cells,
                   (desc_pos){wishes->scroll.row * greatest(1, sight->rows / 4),
                              wishes->scroll.col * greatest(1, sight->cols / 4)});
}

/* Narrows a slot to the middle part that its contents need. */
static area centred(area slot, int rows, int cols) {
    int spare_rows = greatest(0, slot.rows - rows);
    int spare_cols = greatest(0, slot.cols - cols);
    return (area){slot.top + spare_rows / 2, slot.left + spare_cols / 2, slot.rows - spare_rows,
                  slot.cols - spare_cols};
}

static void draw_pane(canvas *page, area slot, layout plan, pane *which, const framing *wishes) {
    area extent = board_extent(page, &which->cells, plan.scale);
    area limit = board_room(slot, plan, extent);
    int rows = least(extent.rows, limit.rows);
    int cols = least(extent.cols, limit.cols);
    panel words = {.page = page, .scale = plan.scale};
    if (plan.beside) {
        slot = centred(slot, 1 + greatest(rows, ROOMY_ROWS), cols + GUTTER + PANEL_COLS);
        words.place = (area){slot.top + 1, slot.left + cols + GUTTER, slot.rows - 1, PANEL_COLS};
    } else {
        int gap = slot.rows - 1 - rows > BRIEF_ROWS;
        slot = centred(slot, 1 + rows + gap + ROOMY_ROWS, greatest(cols, PANEL_COLS + GUTTER));
        words.place =
            (area){slot.top + 1 + rows + gap, slot.left, slot.rows - 1 - rows - gap, slot.cols};
    }
    area place = {slot.top + 1, slot.left, rows, cols};
    viewport_fit(&which->sight, page, &which->cells, plan.scale, place);
    scroll_pane(which, wishes);
    draw_title(page, slot, which);
    board_draw(page, place, &which->cells, plan.scale, &which->sight);
    which->write_panel(which->cells.context, &words);
}

void panes_draw(canvas *page, area room, pane *panes, int count, framing *wishes) {
    layout plan = choose_layout(page, room, &panes[0].cells, count, wishes->other_zoom);
    for (int i = 0; i < count; i++) {
        draw_pane(page, slot_of(room, plan, i), plan, &panes[i], wishes);
    }
    wishes->scroll = (desc_pos){0, 0};
}

area panes_extent(const board *cells, int count) {
    int cols = 2 * cells->cols;
    if (count == 1) {
        return (area){.rows = 1 + greatest(cells->rows, ROOMY_ROWS),
                      .cols = cols + GUTTER + PANEL_COLS + 2};
    }
    return (area){.rows = 2 + cells->rows + PANEL_ROWS,
                  .cols = count * (greatest(cols, PANEL_COLS) + GUTTER)};
}
