#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <desc/path.h>

#include "core/formats/grid_file.h"
#include "core/game/game.h"
#include "core/gen/generate.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"

static desc_grid generated(desc_recipe recipe) {
    desc_grid grid;
    desc_error error;
    cr_assert(desc_generate(&recipe, &grid, NULL, &error), "%s", error.message);
    return grid;
}

/* Frees the grid. */
static const char *text_from(desc_grid grid) {
    const char *text = until_test_ends(desc_grid_format(&grid));
    desc_grid_free(&grid);
    return text;
}

/* By the game's own search, the start cells included. */
static int32_t count_reachable(const desc_grid *grid, int32_t *spam) {
    desc_rules rules = desc_rules_default();
    desc_game *game = desc_game_start(grid, &rules);
    desc_paths *paths = desc_paths_create(desc_game_view(game));
    int32_t cells = 2;
    *spam = 0;
    desc_paths_start(paths, desc_game_view(game), DESC_FROM_BOTH);
    for (desc_pos cell; desc_paths_next(paths, &cell); cells++) {
        *spam += *desc_grid_at(grid, cell.row, cell.col) == DESC_SPAM;
    }
    desc_paths_free(paths);
    desc_game_free(game);
    return cells;
}

Test(generate, repeats_a_grid_for_a_seed_and_uses_all_its_bits) {
    for (desc_family family = 0; family < DESC_FAMILY_COUNT; family++) {
        const char *first = text_from(generated(desc_recipe_of(family, 20, 30, 7)));
        cr_assert_str_eq(text_from(generated(desc_recipe_of(family, 20, 30, 7))), first);
        cr_assert_str_neq(text_from(generated(desc_recipe_of(family, 20, 30, 7 + (1ULL << 63)))),
                          first);
    }
}

Test(generate, matches_the_densities_of_the_reference_grids) {
    for (desc_family family = 0; family < DESC_FAMILY_COUNT; family++) {
        const char *name = desc_family_name(family);
        desc_grid model =
            grid_of(file_text(text_of("tests/data/reference/suite/%s-40.grid", name)));
        desc_grid grid = generated(desc_recipe_of(family, 40, 40, 1));
        for (int kind = DESC_SPAM; kind <= DESC_WALL; kind++) {
            int32_t expected = desc_grid_count(&model, (uint8_t)kind);
            cr_assert_leq(abs(desc_grid_count(&grid, (uint8_t)kind) - expected), expected / 8, "%s",
                          name);
        }
        desc_grid_free(&model);
        desc_grid_free(&grid);
    }
}

static int32_t spam_with_spam_to_its_east(const char *text) {
    int32_t count = 0;
    for (; (text = strstr(text, "**")); text++) {
        count++;
    }
    return count;
}

Test(generate, heaps_spam_in_clusters) {
    desc_recipe scattered = desc_recipe_of(DESC_FAMILY_SCATTER, 60, 60, 1);
    scattered.spam_density = desc_recipe_of(DESC_FAMILY_CLUSTERS, 60, 60, 1).spam_density;
    const char *clusters = text_from(generated(desc_recipe_of(DESC_FAMILY_CLUSTERS, 60, 60, 1)));
    cr_assert_gt(spam_with_spam_to_its_east(clusters),
                 4 * spam_with_spam_to_its_east(text_from(generated(scattered))));
}

Test(generate, never_walls_in_the_start_or_any_spam) {
    desc_random random = desc_random_seeded(1);
    for (int round = 0; round < 800; round++) {
        int32_t rows = 1 + (int32_t)desc_random_below(&random, 20);
        int32_t cols = 2 + (int32_t)desc_random_below(&random, 20);
        desc_recipe recipe = desc_recipe_of(round % DESC_FAMILY_COUNT, rows, cols, round);
        recipe.wall_density = round % 3 ? 0.99 * desc_random_unit(&random) : 0;
        recipe.spam_density = round % 5 ? desc_random_unit(&random) : 1;
        desc_grid grid = generated(recipe);
        int32_t spam, cells = count_reachable(&grid, &spam);
        cr_assert(grid.cells[0] == DESC_FREE && grid.cells[1] == DESC_FREE);
        cr_assert(cells > 2 || rows * cols == 2, "round %d", round);
        cr_assert_eq(spam, desc_grid_count(&grid, DESC_SPAM));
        cr_assert_lt(fabs(spam - recipe.spam_density * (cells - 2)), 1);
        desc_grid_free(&grid);
    }
}

Test(generate, joins_every_corridor_and_room) {
    for (int32_t side = 2; side < 30; side++) {
        for (desc_family family = DESC_FAMILY_MAZE; family <= DESC_FAMILY_ROOMS; family++) {
            desc_grid grid = generated(desc_recipe_of(family, side, 32 - side, side));
            int32_t spam, open = grid.rows * grid.cols - desc_grid_count(&grid, DESC_WALL);
            cr_assert_eq(count_reachable(&grid, &spam), open);
            desc_grid_free(&grid);
        }
    }
}

Test(generate, opens_the_thinnest_way_into_the_largest_part_of_a_map) {
    desc_grid map = grid_of("..####.*.\n"
                            "#.####...\n"
                            "#....#...\n"
                            "######..*");
    map.cells[0] = DESC_WALL;
    desc_recipe recipe = desc_recipe_on(DESC_FAMILY_RUBBLE, &map, 1);
    recipe.spam_density = 0;
    desc_grid grid;
    desc_error error;
    int32_t opened;
    cr_assert(desc_generate(&recipe, &grid, &opened, &error));
    cr_assert_eq(opened, 2);
    cr_assert_str_eq(text_from(grid), "..####...\n"
                                      "#.####...\n"
                                      "#........\n"
                                      "######...\n");
    desc_grid_free(&map);
}

static void expect_refusal(desc_recipe recipe, const char *words) {
    desc_grid grid;
    desc_error error;
    cr_assert_not(desc_generate(&recipe, &grid, NULL, &error));
    cr_assert(strstr(error.message, words), "%s", error.message);
}

Test(generate, refuses_impossible_settings) {
    expect_refusal((desc_recipe){.rows = 5, .cols = 1}, "at least 2 columns");
    expect_refusal((desc_recipe){.rows = 0, .cols = 5}, "each side must be 1 to 2048");
    expect_refusal((desc_recipe){.rows = 5, .cols = 2049}, "each side must be 1 to 2048");
    expect_refusal((desc_recipe){.rows = 5, .cols = 5, .wall_density = 1}, "wall density");
    expect_refusal((desc_recipe){.rows = 5, .cols = 5, .spam_density = 1.5}, "spam density");
    expect_refusal((desc_recipe){.rows = 5, .cols = 5, .spam_density = NAN}, "spam density");
}
