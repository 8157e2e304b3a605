/* The grids and scores in tests/data/reference, which another implementation worked out. */
#pragma once

#include "core/game/grid.h"

enum { SUITE_GRIDS = 16, TINY_GRIDS = 24 };
enum { SUITE_SPAM, SUITE_NEAREST, SUITE_BEAM, SUITE_BEST_KNOWN, SUITE_BOUND, SUITE_COLUMNS };
enum { TINY_OPTIMUM };

typedef struct reference {
    const char *name;
    desc_grid grid; /* the caller's to free */
    int64_t columns[SUITE_COLUMNS];
} reference;

/* One row, counting from 0, of the set "suite" or "tiny". */
reference reference_row(const char *set, int row);
