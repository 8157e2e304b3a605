/* Grids generated from a seed: in memory, or as files that open with the command that makes them.
 */
#pragma once

#include "arena/inputs/grids/grid_set.h"
#include "core/gen/generate.h"

enum { FAMILY_MIXED = DESC_FAMILY_COUNT, USUAL_DENSITY = -1 };

typedef struct grid_suite {
    int family; /* a desc_family, or FAMILY_MIXED for all in turn */
    int32_t rows, cols;
    uint64_t seed;
    int64_t count;
    double spam_density, wall_density; /* or USUAL_DENSITY, for the family's */
    const char *map_path;              /* NULL, or where `map` came from */
    desc_grid map;                     /* walls and a size, in place of the family's */
    const char *folder, *file;         /* at most one; with neither, standard output */
} grid_suite;

/* One mixed grid of the usual size and densities, from seed 1. */
grid_suite suite_default(void);

/* A family's name or "mixed", in any case. */
bool suite_parse_family(const char *name, int *family, desc_error *error);

/* Adds grid number `index`, from 0, under the name that its file would have. The suite's count
 * does not matter. The set's items may move. */
bool suite_draw(const grid_suite *wanted, int64_t index, grid_set *set, desc_error *error);

/* A file that is there already must be the same as the one that would take its place. */
bool suite_write(const grid_suite *wanted, desc_error *error);
