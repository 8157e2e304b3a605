/* A grid of free cells, walls and spam, and its file format. */
#ifndef DESC_GAME_GRID_H
#define DESC_GAME_GRID_H

#include <desc/strategy.h>

#include "core/base/text.h"

enum { DESC_GRID_MAX_SIDE = 2048 };
#define DESC_GRID_MAX_FILE (32 * DESC_MIB)

/* Laid out as desc_view's cells are, with a ring of walls round the grid. */
typedef struct desc_grid {
    int32_t rows, cols, stride;
    uint8_t *cells;
} desc_grid;

/* A game needs its two start cells free; a search takes any grid. */
typedef enum desc_grid_use { DESC_GRID_FOR_GAME, DESC_GRID_FOR_SEARCH } desc_grid_use;

/* All cells free. Sides are 1 to DESC_GRID_MAX_SIDE. */
bool desc_grid_create(desc_grid *grid, int32_t rows, int32_t cols, desc_error *error);
bool desc_grid_copy(desc_grid *copy, const desc_grid *grid, desc_error *error);
/* Safe on a zeroed grid, which is also what a failed call leaves. */
void desc_grid_free(desc_grid *grid);

bool desc_grid_parse(const desc_text *text, desc_grid_use use, desc_grid *grid, desc_error *error);
bool desc_grid_read(const char *path, desc_grid_use use, desc_grid *grid, desc_error *error);

/* The rows as a grid file holds them, each with its newline. The caller frees it; NULL if memory
 * runs out. */
char *desc_grid_format(const desc_grid *grid);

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

#endif
