/* Is there a path from the top row of a square grid to its bottom row? */
#pragma once

#include "core/search/search.h"

/* The square lies between a free row, where the search starts, and a row of targets. */
typedef struct crossing {
    int32_t side;
    desc_map map;
    desc_search *search;
    uint16_t *levels;
} crossing;

void crossing_init(crossing *square, int32_t side);
void crossing_free(crossing *square);

/* One of the square's cells, for the caller to make DESC_FREE or DESC_WALL. */
static inline uint8_t *crossing_cell(crossing *square, int32_t row, int32_t col) {
    return desc_grid_at(&square->map.grid, row + 1, col);
}

bool crossing_is_possible(crossing *square);

/* Fills the square with obstacles in a random order, and returns the density that closes the last
 * way across. */
double crossing_draw_limit(crossing *square, desc_random *random);
