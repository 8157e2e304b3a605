/* Grids generated from a seed: in memory, or as files that open with the command that makes them.
 */
#pragma once

#include "arena/inputs/grids/grid_set.h"
#include "core/gen/generate.h"

enum { USUAL_DENSITY = DESC_USUAL_DENSITY };

typedef struct grid_suite {
    unsigned families; /* as in `drawing`; they take turns */
    int32_t rows, cols;
    uint64_t seed;
    bool is_secret; /* its files get the SECRET_MARK */
    int64_t count;
    double spam_density, wall_density; /* or USUAL_DENSITY, for the family's */
    const char *map_path;              /* NULL, or where `map` came from */
    desc_grid map;                     /* walls and a size, in place of the family's */
    const char *folder, *file;         /* at most one; with neither, standard output */
} grid_suite;

/* One mixed grid of the usual size and densities, from seed 1. */
grid_suite suite_default(void);

/* The count that gives each family, and `mixed`, so many grids. One that two would draw counts
 * once. */
int64_t suite_count_for(const grid_suite *wanted, int64_t of_each);

/* Adds grid number `index`, from 0, under the name that its file would have. It fails if memory
 * cannot hold the set, or at the first grid the suite's count. The set's items may move. */
bool suite_draw(const grid_suite *wanted, int64_t index, grid_set *set, desc_error *error);

/* A file that is there already must be the same as the one that would take its place. */
bool suite_write(const grid_suite *wanted, desc_error *error);
