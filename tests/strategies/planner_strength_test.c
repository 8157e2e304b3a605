/* How well `planner` plays, on grids that are made here. */
#include <criterion/criterion.h>

#include "core/base/numbers.h"
#include "core/bound/bound.h"
#include "core/gen/generate.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"
#include "tests/support/strategies.h"

/* Allows under a tenth of the default work at 40x40. */
static const match_setup hurried = {.cpu_limit_us = 250000};

static desc_grid generated(desc_family family, int32_t side) {
    desc_recipe recipe = desc_recipe_of(family, side, side, 1);
    desc_grid grid;
    desc_error error;
    cr_assert(desc_generate(&recipe, &grid, NULL, &error));
    return grid;
}

/* Streets so wide, with blocks between them, and this chance of spam on each cell of a street. */
static desc_grid lattice(desc_pos size, int32_t street, int32_t block, double spam) {
    desc_random random = desc_random_seeded(1);
    desc_grid grid = random_grid(&random, size.row, size.col, 0, spam);
    for (int32_t row = 0; row < size.row; row++) {
        for (int32_t col = 0; col < size.col; col++) {
            if (row % (street + block) >= street && col % (street + block) >= street) {
                *desc_grid_at(&grid, row, col) = DESC_WALL;
            }
        }
    }
    return grid;
}

/* This and the next take the grid. */
static double share_on(desc_grid grid, match_setup setup) {
    desc_rules rules = desc_rules_default();
    int64_t bound;
    cr_assert(desc_bound(&grid, &rules, &bound));
    played_match match = play_strategy("planner", &grid, setup);
    desc_grid_free(&grid);
    return (double)(match.score - match.idle_score) / (double)(bound - match.idle_score);
}

static void expect_unbeaten(desc_grid grid, match_setup setup) {
    static const char *const teaching[] = {"bfs", "raster", "coil", "sighting"};
    int64_t score = play_strategy("planner", &grid, setup).score;
    for (size_t i = 0; i < sizeof teaching / sizeof *teaching; i++) {
        match_setup unhurried = {.rules = setup.rules};
        cr_expect_geq(score, play_strategy(teaching[i], &grid, unhurried).score,
                      "behind %s at %dx%d", teaching[i], grid.rows, grid.cols);
    }
    desc_grid_free(&grid);
}

Test(planner_strength, reaches_its_share_on_the_reference_suite_even_in_a_hurry) {
    cr_expect_geq(reference_share("planner", "", hurried), 0.95);
}

Test(planner_strength, does_as_well_on_fresh_grids) {
    double shares = 0;
    for (desc_family family = 0; family < DESC_FAMILY_COUNT; family++) {
        shares +=
            share_on(generated(family, 20), hurried) + share_on(generated(family, 40), hurried);
    }
    cr_expect_geq(shares / (2 * DESC_FAMILY_COUNT), 0.95);
}

Test(planner_strength, does_well_on_large_grids) {
    double shares = 0;
    for (desc_family family = 0; family < DESC_FAMILY_COUNT; family++) {
        shares += share_on(generated(family, 110), hurried);
    }
    cr_expect_geq(shares / DESC_FAMILY_COUNT, 0.91);
}

Test(planner_strength, is_not_behind_a_teaching_strategy_on_large_grids_or_a_city_map) {
    for (desc_family family = 0; family < DESC_FAMILY_COUNT; family++) {
        expect_unbeaten(generated(family, 90), hurried);
    }
    expect_unbeaten(lattice((desc_pos){130, 130}, 2, 7, 0.03), hurried);
}

Test(planner_strength, is_not_behind_a_teaching_strategy_on_lattices) {
    static const desc_pos sizes[] = {{17, 25}, {25, 22}, {14, 12}, {19, 19}, {33, 36}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        expect_unbeaten(lattice(sizes[i], 1, 1, 1), hurried);
        expect_unbeaten(lattice(sizes[i], 1, 2, 1), hurried);
        expect_unbeaten(lattice(sizes[i], 2, 1, 1), hurried);
        expect_unbeaten(lattice(sizes[i], 1, 1, 0.7), hurried);
    }
}

Test(planner_strength, is_not_behind_a_teaching_strategy_on_the_grids_that_show_their_ideas) {
    static const char *const names[] = {"tight-corner", "shortcuts", "full", "dead-end"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        expect_unbeaten(grid_of(file_text(text_of("grids/%s.grid", names[i]))), (match_setup){0});
    }
}

Test(planner_strength, is_not_behind_a_teaching_strategy_under_other_rules) {
    desc_rules rules[] = {desc_rules_default(), desc_rules_default(), desc_rules_default(),
                          desc_rules_default()};
    rules[0].switch_points = -12;
    rules[1].step_points = -7;
    rules[2].follow_tail = true;
    rules[3].max_steps = 800;
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        expect_unbeaten(generated(DESC_FAMILY_ROOMS, 80),
                        (match_setup){.rules = &rules[i], .cpu_limit_us = hurried.cpu_limit_us});
    }
}

/* A path through the 7 x 9 crossings, and one cell further at each end, is 127 cells long. */
Test(planner_strength, finds_the_longest_path_in_a_lattice_full_of_spam) {
    desc_grid grid = lattice((desc_pos){13, 17}, 1, 1, 1);
    cr_expect_eq(play_strategy("planner", &grid, hurried).steps, 127 - 2);
    desc_grid_free(&grid);
}

Test(planner_strength, never_scores_less_with_more_effort_and_sometimes_more) {
    static const desc_family hard[] = {DESC_FAMILY_THICKET, DESC_FAMILY_DENSE, DESC_FAMILY_RUBBLE};
    int64_t gain = 0;
    for (size_t i = 0; i < sizeof hard / sizeof *hard; i++) {
        desc_grid grid = generated(hard[i], 24);
        int64_t before = 0;
        for (int effort = 1; effort <= 4; effort++) {
            match_setup setup = {.param = "effort", .value = effort};
            int64_t score = play_strategy("planner", &grid, setup).score;
            cr_expect(effort == 1 || score >= before, "at effort %d", effort);
            gain += effort == 1 ? 0 : score - before;
            before = score;
        }
        desc_grid_free(&grid);
    }
    cr_expect_gt(gain, 0);
}
