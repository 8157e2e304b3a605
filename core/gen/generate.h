/* Seeded grids in named families. A recipe gives the same grid on every machine.
 *
 * The fewest walls are taken out that join the start to the largest open region. On walls from a
 * file, a family adds no loose ones unless a density is given. */
#pragma once

#include "core/game/grid.h"

typedef enum desc_family {
    DESC_FAMILY_SPARSE,
    DESC_FAMILY_SCATTER,
    DESC_FAMILY_DENSE,
    DESC_FAMILY_CLUSTERS,
    DESC_FAMILY_RUBBLE,
    DESC_FAMILY_THICKET,
    DESC_FAMILY_MAZE,
    DESC_FAMILY_ROOMS,
    DESC_FAMILY_COUNT
} desc_family;

const char *desc_family_name(desc_family family);

typedef struct desc_recipe {
    desc_family family;
    int32_t rows, cols;
    uint64_t seed;
    double wall_density;  /* the part of the open cells that get a loose wall; below 1 */
    double spam_density;  /* the part of the cells that the DESC can reach that get spam */
    const desc_grid *map; /* if set, its walls and size replace the family's; borrowed */
} desc_recipe;

/* A recipe with the family's own densities. */
desc_recipe desc_recipe_of(desc_family family, int32_t rows, int32_t cols, uint64_t seed);

/* The same, on the walls of a map and with no loose ones. */
desc_recipe desc_recipe_on(desc_family family, const desc_grid *map, uint64_t seed);

enum { DESC_FAMILY_MIXED = DESC_FAMILY_COUNT, DESC_USUAL_DENSITY = -1 };

/* A series of grids from one seed. The fields are a recipe's, but for the values noted. */
typedef struct desc_suite {
    int family; /* or DESC_FAMILY_MIXED, for all in turn */
    int32_t rows, cols;
    uint64_t seed;
    double wall_density, spam_density; /* or DESC_USUAL_DENSITY, for the family's */
    const desc_grid *map;
} desc_suite;

/* The recipe for one of its grids, counting from 0. */
desc_recipe desc_suite_recipe(const desc_suite *suite, int64_t index);

/* Makes a grid, the caller's to free, whose start is joined to its largest open region. Unless it
 * is NULL, `*opened` gets the number of walls that were taken out for that. */
bool desc_generate(const desc_recipe *recipe, desc_grid *grid, int32_t *opened, desc_error *error);
