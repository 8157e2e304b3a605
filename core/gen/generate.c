/* A grid is made in four passes: the family's layout, loose walls, a way in, and spam. */
#include "core/gen/generate.h"

#include <stdlib.h>

#include "core/gen/layout.h"
#include "core/gen/region.h"

enum { START_CELLS = 2, CLUSTER_THROWS = 18 };

static const struct {
    const char *name;
    double walls, spam;
    void (*lay_out)(desc_grid *grid, desc_random *random);
} families[DESC_FAMILY_COUNT] = {
    [DESC_FAMILY_SPARSE] = {"sparse", 0, 0.02, NULL},
    [DESC_FAMILY_SCATTER] = {"scatter", 0, 0.08, NULL},
    [DESC_FAMILY_DENSE] = {"dense", 0, 0.45, NULL},
    [DESC_FAMILY_CLUSTERS] = {"clusters", 0.05, 0.05, NULL},
    [DESC_FAMILY_RUBBLE] = {"rubble", 0.20, 0.08, NULL},
    [DESC_FAMILY_THICKET] = {"thicket", 0.12, 0.30, NULL},
    [DESC_FAMILY_MAZE] = {"maze", 0, 0.06, desc_lay_out_maze},
    [DESC_FAMILY_ROOMS] = {"rooms", 0, 0.08, desc_lay_out_rooms},
};

const char *desc_family_name(desc_family family) {
    return families[family].name;
}

desc_recipe desc_recipe_of(desc_family family, int32_t rows, int32_t cols, uint64_t seed) {
    desc_recipe recipe = {family, rows, cols, seed, families[family].walls, families[family].spam,
                          NULL};
    /* At the usual density a small grid would have one cluster, and no choice between them. */
    if (family == DESC_FAMILY_CLUSTERS && rows <= 30 && cols <= 30) {
        recipe.spam_density *= 2;
    }
    return recipe;
}

desc_recipe desc_recipe_on(desc_family family, const desc_grid *map, uint64_t seed) {
    desc_recipe recipe = desc_recipe_of(family, map->rows, map->cols, seed);
    recipe.wall_density = 0;
    recipe.map = map;
    return recipe;
}

/* Later grids have derived seeds, so that the suites of seeds 1 and 2 have none in common. */
desc_recipe desc_suite_recipe(const desc_suite *suite, int64_t index) {
    uint64_t seed = index == 0 ? suite->seed : desc_random_derive(suite->seed, (uint64_t)index);
    int family = suite->family;
    if (family == DESC_FAMILY_MIXED) {
        family = (int)((suite->seed + (uint64_t)index) % DESC_FAMILY_COUNT);
    }
    desc_recipe recipe = suite->map ? desc_recipe_on(family, suite->map, seed)
                                    : desc_recipe_of(family, suite->rows, suite->cols, seed);
    if (suite->spam_density != DESC_USUAL_DENSITY) {
        recipe.spam_density = suite->spam_density;
    }
    if (suite->wall_density != DESC_USUAL_DENSITY) {
        recipe.wall_density = suite->wall_density;
    }
    return recipe;
}

static bool check(const desc_recipe *recipe, desc_error *error) {
    if ((recipe->map ? recipe->map->cols : recipe->cols) < START_CELLS) {
        return desc_fail(error, "a grid needs at least 2 columns, for the DESC to start on");
    }
    if (!(recipe->wall_density >= 0 && recipe->wall_density < 1)) {
        return desc_fail(error,
                         "a wall density of %g is impossible; it must be 0 or more and "
                         "below 1, to leave room to move",
                         recipe->wall_density);
    }
    if (!(recipe->spam_density >= 0 && recipe->spam_density <= 1)) {
        return desc_fail(error, "a spam density of %g is impossible; it must be 0 to 1",
                         recipe->spam_density);
    }
    return true;
}

static bool lay_out(const desc_recipe *recipe, desc_grid *grid, desc_random *random,
                    desc_error *error) {
    if (recipe->map) {
        if (!desc_grid_copy(grid, recipe->map, error)) {
            return false;
        }
        uint8_t *block = desc_grid_block(grid);
        for (size_t i = 0; i < desc_grid_block_size(grid); i++) {
            block[i] = block[i] == DESC_WALL ? DESC_WALL : DESC_FREE;
        }
        return true;
    }
    if (!desc_grid_create(grid, recipe->rows, recipe->cols, error)) {
        return false;
    }
    if (families[recipe->family].lay_out) {
        families[recipe->family].lay_out(grid, random);
    }
    return true;
}

static int32_t part_of(int32_t count, double density) {
    return (int32_t)(count * density + 0.5);
}

/* Takes each open cell with the chance that leaves exactly the wanted number at the end. */
static void scatter_walls(desc_grid *grid, double density, desc_random *random) {
    int32_t open = desc_grid_count(grid, DESC_FREE);
    for (int32_t cell = 0; cell < START_CELLS; cell++) {
        open -= grid->cells[cell] == DESC_FREE;
    }
    int32_t wanted = part_of(open, density);
    for (uint8_t *cell = grid->cells + START_CELLS; wanted > 0; cell++) {
        if (*cell == DESC_FREE && desc_random_below(random, (uint32_t)open--) < (uint32_t)wanted) {
            *cell = DESC_WALL;
            wanted--;
        }
    }
}

/* From -2 to 2, the nearer the likelier. */
static int32_t near_zero(desc_random *random) {
    int32_t first = (int32_t)desc_random_below(random, 3);
    return first - (int32_t)desc_random_below(random, 3);
}

/* Throws up to `most` spam round a cell, and returns how many landed. */
static int32_t throw_cluster(desc_grid *grid, const desc_region *region, int32_t centre,
                             int32_t most, desc_random *random) {
    int32_t landed = 0;
    for (int32_t i = 0; i < CLUSTER_THROWS && landed < most; i++) {
        desc_pos at = {centre / grid->stride, centre % grid->stride};
        at.row += near_zero(random);
        at.col += near_zero(random);
        int32_t cell = at.row * grid->stride + at.col;
        if (desc_grid_contains(grid, at) && cell >= START_CELLS && region->holds[cell] &&
            grid->cells[cell] == DESC_FREE) {
            grid->cells[cell] = DESC_SPAM;
            landed++;
        }
    }
    return landed;
}

/* Draws the region's cells in a random order, which disturbs its list. */
static void place_spam(const desc_recipe *recipe, desc_grid *grid, desc_region *region,
                       desc_random *random) {
    int32_t undrawn = region->count;
    int32_t wanted = part_of(region->count - START_CELLS, recipe->spam_density);
    if (wanted == 0 && recipe->spam_density > 0 && region->count > START_CELLS) {
        wanted = 1;
    }
    while (wanted > 0) {
        int32_t *drawn = &region->cells[desc_random_below(random, (uint32_t)undrawn)];
        int32_t cell = *drawn;
        *drawn = region->cells[--undrawn];
        if (cell >= START_CELLS && grid->cells[cell] == DESC_FREE) {
            grid->cells[cell] = DESC_SPAM;
            wanted--;
            if (recipe->family == DESC_FAMILY_CLUSTERS) {
                wanted -= throw_cluster(grid, region, cell, wanted, random);
            }
        }
    }
}

bool desc_generate(const desc_recipe *recipe, desc_grid *grid, int32_t *opened, desc_error *error) {
    desc_random random = desc_random_seeded(desc_random_derive(recipe->seed, recipe->family));
    *grid = (desc_grid){0};
    if (!check(recipe, error) || !lay_out(recipe, grid, &random, error)) {
        return false;
    }
    scatter_walls(grid, recipe->wall_density, &random);
    desc_region region;
    if (!desc_region_open_from_start(&region, grid, error)) {
        desc_grid_free(grid);
        return false;
    }
    place_spam(recipe, grid, &region, &random);
    if (opened) {
        *opened = region.opened;
    }
    desc_region_free(&region);
    return true;
}
