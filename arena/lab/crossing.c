#include "arena/lab/crossing.h"

#include <string.h>

#include "arena/base/memory.h"

/* Densities are tried in steps of 1 / LEVELS. */
enum { LEVELS = 4000 };

void crossing_init(crossing *square, int32_t side) {
    desc_error error;
    *square = (crossing){.side = side};
    if (!desc_grid_create(&square->map.grid, side + 2, side, &error)) {
        out_of_memory();
    }
    memset(crossing_cell(square, side, 0), DESC_SPAM, (size_t)side);
    square->search = must(desc_search_create(DESC_SEARCH_DFS, side + 2, side));
    square->levels = allocate((size_t)side * (size_t)side, sizeof *square->levels);
}

void crossing_free(crossing *square) {
    desc_map_free(&square->map);
    desc_search_free(square->search);
    free(square->levels);
}

bool crossing_is_possible(crossing *square) {
    desc_search_start_on(square->search, &square->map, (desc_pos){0, 0}, NULL);
    return desc_search_run(square->search);
}

static void block_below(crossing *square, int level) {
    const uint16_t *levels = square->levels;
    for (int32_t row = 0, side = square->side; row < side; row++) {
        uint8_t *cells = crossing_cell(square, row, 0);
        for (int32_t col = 0; col < side; col++) {
            cells[col] = *levels++ < level ? DESC_WALL : DESC_FREE;
        }
    }
}

/* Each cell draws the level at which it turns into an obstacle. Raising the level only ever adds
 * obstacles, so the limit can be found by halving. */
double crossing_draw_limit(crossing *square, desc_random *random) {
    for (int32_t i = 0; i < square->side * square->side; i++) {
        square->levels[i] = (uint16_t)desc_random_below(random, LEVELS);
    }
    int open = 0, closed = LEVELS;
    while (closed - open > 1) {
        int level = (open + closed) / 2;
        block_below(square, level);
        *(crossing_is_possible(square) ? &open : &closed) = level;
    }
    return (open + 0.5) / LEVELS;
}
