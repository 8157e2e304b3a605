/* The grids that a hunt tries: drawn anew, or made from another. Each is fit for a game, and the
 * caller's to free. */
#pragma once

#include <desc/random.h>

#include "core/game/grid.h"

typedef struct rectangle {
    int32_t row, col, rows, cols;
} rectangle;

static inline int32_t cell_count(const desc_grid *grid) {
    return grid->rows * grid->cols;
}

desc_grid grid_duplicate(const desc_grid *grid);

/* Without the rows and the columns that `cut` spans, either of which may be none. At least one row
 * and two columns must remain. */
desc_grid grid_without(const desc_grid *grid, rectangle cut);

/* Of any size and shape. Most are small, and a few are larger than a fixed array is likely to be.
 */
desc_grid grid_draw(desc_random *random);
desc_grid grid_draw_within(int32_t max_cells, desc_random *random);

/* With a few changes, which may add or remove a row or a column. */
desc_grid grid_mutate(const desc_grid *grid, desc_random *random);

/* In another shape with fewer cells, and as much of the spam as fits. `grid` has more than two. */
desc_grid grid_repack(const desc_grid *grid, desc_random *random);
