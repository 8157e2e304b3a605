#include "core/planner/tiles.h"

#include "core/base/numbers.h"

desc_tiles desc_tiles_of(const desc_view *view, int32_t rows, int32_t cols) {
    return (desc_tiles){.grid_end = {view->rows, view->cols},
                        .down = (view->rows + rows - 1) / rows,
                        .across = (view->cols + cols - 1) / cols};
}

static desc_pos corner_of(const desc_tiles *tiles, int32_t down, int32_t across) {
    return (desc_pos){tiles->grid_end.row * down / tiles->down,
                      tiles->grid_end.col * across / tiles->across};
}

desc_area desc_tile(const desc_tiles *tiles, int32_t index) {
    int32_t down = index / tiles->across;
    int32_t along = index % tiles->across;
    int32_t across = down % 2 ? tiles->across - 1 - along : along;
    return (desc_area){corner_of(tiles, down, across), corner_of(tiles, down + 1, across + 1)};
}

int32_t desc_area_count(desc_area area, const desc_view *view, uint8_t kind) {
    int32_t count = 0;
    for (desc_pos at = area.first; at.row < area.end.row; at.row++) {
        for (at.col = area.first.col; at.col < area.end.col; at.col++) {
            count += desc_cell(view, at) == kind;
        }
    }
    return count;
}

static int32_t distance_outside(int32_t at, int32_t first, int32_t end) {
    return at < first ? first - at : DESC_MAX(at - (end - 1), 0);
}

int32_t desc_area_distance(desc_area area, desc_pos from) {
    return distance_outside(from.row, area.first.row, area.end.row) +
           distance_outside(from.col, area.first.col, area.end.col);
}
