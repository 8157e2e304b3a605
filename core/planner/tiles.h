/* A grid too large for one distance table is cut into tiles, visited row by row, to and fro. The
 * body then always lies behind the DESC, and the next tile is open. */
#pragma once

#include <stdbool.h>

#include <desc/strategy.h>

/* The cells from `first` up to, but not including, the row and column of `end`. */
typedef struct desc_area {
    desc_pos first, end;
} desc_area;

typedef struct desc_tiles {
    desc_pos grid_end;
    int32_t down, across;
} desc_tiles;

/* Tiles of nearly equal size, none larger than `rows` by `cols`. */
desc_tiles desc_tiles_of(const desc_view *view, int32_t rows, int32_t cols);

/* In the order of the visits. */
desc_area desc_tile(const desc_tiles *tiles, int32_t index);

int32_t desc_area_count(desc_area area, const desc_view *view, uint8_t kind);

/* The steps from a cell to the area, if there were no walls. */
int32_t desc_area_distance(desc_area area, desc_pos from);

static inline bool desc_area_contains(desc_area area, desc_pos at) {
    return at.row >= area.first.row && at.row < area.end.row && at.col >= area.first.col &&
           at.col < area.end.col;
}
