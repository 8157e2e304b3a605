#include "core/game/grid.h"

#include <stdlib.h>
#include <string.h>

bool desc_grid_create(desc_grid *grid, int32_t rows, int32_t cols, desc_error *error) {
    *grid = (desc_grid){0};
    if (rows < 1 || cols < 1 || rows > DESC_GRID_MAX_SIDE || cols > DESC_GRID_MAX_SIDE) {
        return desc_fail(error, "a grid cannot be %dx%d; each side must be 1 to %d", rows, cols,
                         DESC_GRID_MAX_SIDE);
    }
    desc_grid made = {.rows = rows, .cols = cols, .stride = cols + 2};
    uint8_t *block = malloc(desc_grid_block_size(&made));
    if (!block) {
        return desc_fail_memory(error);
    }
    memset(block, DESC_WALL, desc_grid_block_size(&made));
    made.cells = block + made.stride + 1;
    for (int32_t row = 0; row < rows; row++) {
        memset(desc_grid_at(&made, row, 0), DESC_FREE, (size_t)cols);
    }
    *grid = made;
    return true;
}

bool desc_grid_copy(desc_grid *copy, const desc_grid *grid, desc_error *error) {
    if (!desc_grid_create(copy, grid->rows, grid->cols, error)) {
        return false;
    }
    for (int32_t row = 0; row < grid->rows; row++) {
        memcpy(desc_grid_at(copy, row, 0), desc_grid_at(grid, row, 0), (size_t)grid->cols);
    }
    return true;
}

void desc_grid_free(desc_grid *grid) {
    if (grid->cells) {
        free(desc_grid_block(grid));
    }
    *grid = (desc_grid){0};
}

int32_t desc_grid_count(const desc_grid *grid, uint8_t kind) {
    int32_t count = 0;
    for (int32_t row = 0; row < grid->rows; row++) {
        const uint8_t *cells = desc_grid_at(grid, row, 0);
        for (int32_t col = 0; col < grid->cols; col++) {
            count += cells[col] == kind;
        }
    }
    return count;
}
