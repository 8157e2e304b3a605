/* A grid of free cells, walls and spam. */
#pragma once

#include <stddef.h>

#include <desc/strategy.h>

#include "core/base/error.h"

enum { DESC_GRID_MAX_SIDE = 2048 };

/* Laid out as desc_view's cells are, with a ring of walls round the grid. */
typedef struct desc_grid {
    int32_t rows, cols, stride;
    uint8_t *cells;
} desc_grid;

/* All cells free. Sides are 1 to DESC_GRID_MAX_SIDE. */
bool desc_grid_create(desc_grid *grid, int32_t rows, int32_t cols, desc_error *error);
bool desc_grid_copy(desc_grid *copy, const desc_grid *grid, desc_error *error);
/* Safe on a zeroed grid, which is also what a failed call leaves. */
void desc_grid_free(desc_grid *grid);

int32_t desc_grid_count(const desc_grid *grid, uint8_t kind);

/* How a cell is drawn: '.', '*', '#', or 'o' for the DESC. */
static inline char desc_cell_symbol(uint8_t kind) {
    return ".*#o"[kind];
}

static inline uint8_t *desc_grid_at(const desc_grid *grid, int32_t row, int32_t col) {
    return &grid->cells[row * grid->stride + col];
}

static inline bool desc_grid_contains(const desc_grid *grid, desc_pos at) {
    return at.row >= 0 && at.row < grid->rows && at.col >= 0 && at.col < grid->cols;
}

static inline bool desc_same_cell(desc_pos a, desc_pos b) {
    return a.row == b.row && a.col == b.col;
}

/* The cells with their ring, as one block. */
static inline uint8_t *desc_grid_block(const desc_grid *grid) {
    return desc_grid_at(grid, -1, -1);
}

static inline size_t desc_grid_block_size(const desc_grid *grid) {
    return (size_t)(grid->rows + 2) * (size_t)grid->stride;
}
