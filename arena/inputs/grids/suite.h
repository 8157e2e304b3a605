/* Generated grids as files, each of which opens with the command that makes it. */
#pragma once

#include "core/gen/generate.h"

enum { FAMILY_MIXED = DESC_FAMILY_COUNT, USUAL_DENSITY = -1 };

typedef struct suite {
    int family; /* a desc_family, or FAMILY_MIXED for all in turn */
    int32_t rows, cols;
    uint64_t seed;
    int64_t count;
    double spam_density, wall_density; /* or USUAL_DENSITY, for the family's */
    const char *map_path;              /* NULL, or where `map` came from */
    desc_grid map;                     /* walls and a size, in place of the family's */
    const char *folder, *file;         /* at most one; with neither, standard output */
} suite;

/* A file that is there already must be the same as the one that would take its place. */
bool suite_write(const suite *wanted, desc_error *error);
