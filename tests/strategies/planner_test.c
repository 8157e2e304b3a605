#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include <desc/planner.h>

#include "core/formats/file.h"
#include "core/game/game.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"
#include "tests/support/strategies.h"

Test(planner, plays_the_same_game_whatever_the_seed) {
    const char *grid = file_text("grids/rubble-small.grid");
    match_setup setup = {.cpu_limit_us = 50000};
    const char *first = play_strategy_on("planner", grid, setup).moves;
    setup.seed = 99;
    cr_expect_str_eq(play_strategy_on("planner", grid, setup).moves, first);
}

Test(planner, stops_short_of_a_loss_but_not_of_a_far_feast) {
    match_setup setup = {.cpu_limit_us = 50000};
    cr_expect_eq(play_strategy_on("planner", file_text("grids/not-worth-it.grid"), setup).spam_left,
                 3);
    cr_expect_eq(play_strategy_on("planner", file_text("grids/far-feast.grid"), setup).spam_left,
                 0);
}

Test(planner, changes_heads_only_when_that_pays) {
    desc_rules rules = desc_rules_default();
    match_setup setup = {.rules = &rules};
    cr_expect_eq(play_strategy_on("planner", "..**\n*###", setup).spam_left, 0);
    rules.switch_points = -29;
    cr_expect_str_eq(play_strategy_on("planner", "..**\n*###", setup).moves, "EE");
}

Test(planner, shows_its_target_and_path) {
    played_match match = play_strategy_on("planner", "....*", (match_setup){0});
    cr_expect(strstr(match.notes, "0: head A to the spam at 0,4"), "%s", match.notes);
    cr_expect_eq(match.marks[DESC_MARK_PATH], 2);
    cr_expect_eq(match.marks[DESC_MARK_TARGET], 1);
}

/* A fault fails the test as it happens. */
Test(planner, plays_random_grids_under_random_rules_and_limits) {
    desc_random random = desc_random_seeded(1);
    for (int round = 0; round < 300; round++) {
        int32_t rows = 1 + (int32_t)desc_random_below(&random, 20);
        int32_t cols = 2 + (int32_t)desc_random_below(&random, 20);
        double walls = 0.3 * desc_random_unit(&random);
        desc_grid grid = random_grid(&random, rows, cols, walls, desc_random_unit(&random));
        desc_rules rules = random_rules(&random);
        rules.max_steps = round % 4 ? rules.max_steps : desc_random_below(&random, 30);
        rules.spam_points = round % 5 ? rules.spam_points : DESC_MAX_POINTS;
        rules.switch_points = round % 7 ? rules.switch_points : -DESC_MAX_POINTS;
        match_setup setup = {.rules = &rules, .cpu_limit_us = 1 + desc_random_below(&random, 8000)};
        played_match match = play_strategy("planner", &grid, setup);
        cr_assert_geq(match.score, match.idle_score, "round %d", round);
        desc_grid_free(&grid);
    }
}

Test(planner, heads_for_the_richest_spam_that_the_step_limit_allows) {
    desc_rules rules = desc_rules_default();
    rules.max_steps = 12;
    const char *grid = "..*...\n.####*\n.#####\n.#####\n.#####\n.#####\n.#####\n******";
    cr_expect_eq(play_strategy_on("planner", grid, (match_setup){.rules = &rules}).spam_left, 2);
}

/* Plans from the game as it stands, under other limits, and plays the plan out. */
static int64_t gain_within(desc_game *game, int64_t cpu_limit_us, int64_t memory_limit_bytes) {
    desc_view limited = *desc_game_view(game);
    limited.cpu_limit_us = cpu_limit_us;
    limited.memory_limit_bytes = memory_limit_bytes;
    desc_move *moves = desc_planner_moves(&limited, 1);
    for (const desc_move *move = moves; *move != DESC_STOP; move++) {
        cr_assert(desc_game_play(game, *move));
    }
    free(moves);
    return desc_game_view(game)->score - limited.score;
}

Test(planner, plans_part_of_the_largest_grid_under_tight_limits) {
    desc_random random = desc_random_seeded(1);
    desc_grid grid = random_grid(&random, DESC_GRID_MAX_SIDE, DESC_GRID_MAX_SIDE, 0.05, 0.2);
    desc_rules rules = desc_rules_default();
    desc_game *game = desc_game_start(&grid, &rules);
    cr_expect_gt(gain_within(game, 100000, 4 * DESC_MIB), 10000);
    desc_game_free(game);
    desc_grid_free(&grid);
}

Test(planner, crosses_a_large_empty_grid_for_one_spam_when_steps_are_free) {
    desc_random random = desc_random_seeded(1);
    desc_grid grid = random_grid(&random, 1100, 1100, 0, 0);
    *desc_grid_at(&grid, 1099, 1099) = DESC_SPAM;
    desc_rules rules = desc_rules_default();
    rules.step_points = 0;
    match_setup setup = {.rules = &rules, .cpu_limit_us = 500000};
    cr_expect_eq(play_strategy("planner", &grid, setup).spam_left, 0);
    desc_grid_free(&grid);
}

Test(planner, plans_on_from_the_middle_of_a_game) {
    desc_grid grid = grid_of("..*..\n.###.\n*...*");
    desc_rules rules = desc_rules_default();
    desc_game *game = desc_game_start(&grid, &rules);
    cr_assert(desc_game_play(game, desc_move_of(DESC_HEAD_A, DESC_EAST)));
    cr_expect_eq(gain_within(game, 100000, 4 * DESC_MIB), 2 * 30 - 6 * 2);
    desc_game_free(game);
    desc_grid_free(&grid);
}

/* A CPU clock that always gives the same reading. */
static int64_t percent_left, readings;

static int64_t read_clock(const desc_view *view) {
    readings++;
    return view->cpu_limit_us * percent_left / 100;
}

static int64_t gain_with_cpu_left(int64_t percent) {
    desc_random random = desc_random_seeded(1);
    desc_grid grid = random_grid(&random, 30, 30, 0.05, 0.1);
    desc_rules rules = desc_rules_default();
    desc_game *start = desc_game_start(&grid, &rules);
    desc_view view = *desc_game_view(start);
    view.cpu_left_us = read_clock;
    percent_left = percent;
    readings = 0;
    desc_game *game = desc_game_copy(&view);
    int64_t gain = gain_within(game, 250000, 64 * DESC_MIB);
    desc_game_free(game);
    desc_game_free(start);
    desc_grid_free(&grid);
    return gain;
}

Test(planner, falls_back_on_a_quick_game_when_under_a_fifth_of_the_cpu_is_left) {
    int64_t full = gain_with_cpu_left(100);
    cr_expect_eq(gain_with_cpu_left(20), full);
    cr_expect_gt(readings, 10);
    int64_t quick = gain_with_cpu_left(19);
    cr_expect_leq(readings, 2, "it went on searching");
    cr_expect_lt(quick, full);
    cr_expect_gt(quick, full * 3 / 4);
}
