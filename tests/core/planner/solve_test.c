#include <criterion/criterion.h>
#include <stdlib.h>

#include "core/bound/bound.h"
#include "core/formats/file.h"
#include "core/game/game.h"
#include "core/planner/exact.h"
#include "core/planner/solve.h"
#include "tests/core/bound/reference.h"
#include "tests/support/grids.h"
#include "tests/support/strategies.h"

#define MEMORY (64 * DESC_MIB)

static desc_budget budget_of_ms(int64_t ms) {
    return (desc_budget){.work = ms * DESC_WORK_PER_MS};
}

/* Also checks that the moves are legal and score what is claimed. */
static desc_solution solve(const desc_grid *grid, const desc_rules *rules, int64_t memory,
                           int64_t ms) {
    desc_budget budget = budget_of_ms(ms);
    desc_solution solution;
    desc_error error;
    cr_assert(desc_solve(grid, rules, memory, &budget, &solution, &error));
    desc_game *game = desc_game_start(grid, rules);
    for (const char *letter = solution.moves; *letter; letter++) {
        cr_assert(desc_game_play(game, desc_move_from_letter(*letter)));
    }
    cr_assert_eq(desc_game_view(game)->score, solution.score);
    desc_game_free(game);
    free(solution.moves);
    solution.moves = NULL;
    return solution;
}

/* With no good game to start from, and no bound. */
static int64_t search_exactly(const desc_grid *grid, const desc_rules *rules) {
    desc_game *game = desc_game_start(grid, rules);
    desc_saved_game best = desc_saved_start(game);
    desc_budget budget = budget_of_ms(60000);
    int64_t bound = INT64_MAX;
    cr_assert(desc_search_exactly(&best, game, &bound, MEMORY, &budget));
    cr_assert_eq(bound, best.score);
    cr_assert_eq(bound, best.score);
    desc_saved_free(&best);
    desc_game_free(game);
    return bound;
}

/* Plays every game, unless it would lose even by crunching all the rest at one step each. */
static int64_t best_of_all_games(desc_game *game, int64_t best) {
    const desc_view *view = desc_game_view(game);
    const desc_rules *rules = view->rules;
    int64_t gain = (int64_t)rules->spam_points - rules->leftover_points + rules->step_points;
    best = view->score > best ? view->score : best;
    for (desc_move move = 0; move < DESC_MOVE_COUNT; move++) {
        if (view->score + gain * view->spam_left > best && desc_game_play(game, move)) {
            best = best_of_all_games(game, best);
            desc_game_undo(game);
        }
    }
    return best;
}

static desc_grid small_grid(desc_random *random) {
    int32_t rows = 1 + (int32_t)desc_random_below(random, 4);
    int32_t cols = 2 + (int32_t)desc_random_below(random, 4);
    return random_grid(random, rows, cols, 0.15, 0.15 + 0.5 * desc_random_unit(random));
}

Test(solve, agrees_with_a_search_of_all_games) {
    desc_random random = desc_random_seeded(1);
    for (int round = 0; round < 300; round++) {
        desc_grid grid = small_grid(&random);
        desc_rules rules = random_rules(&random);
        rules.max_steps = desc_random_below(&random, 11);
        desc_game *game = desc_game_start(&grid, &rules);
        int64_t optimum = best_of_all_games(game, INT64_MIN);
        desc_solution solution = solve(&grid, &rules, MEMORY, 1000);
        int64_t bound;
        cr_assert_eq(solution.score, optimum, "round %d", round);
        cr_assert_eq(solution.bound, optimum, "round %d", round);
        cr_assert_eq(search_exactly(&grid, &rules), optimum, "round %d", round);
        cr_assert(desc_bound(&grid, &rules, &bound) && bound >= optimum, "round %d", round);
        desc_game_free(game);
        desc_grid_free(&grid);
    }
}

Test(solve, finds_optima_that_no_strategy_beats_and_that_never_beat_the_bound) {
    static const char *const strategies[] = {"random", "bfs",      "raster",
                                             "coil",   "sighting", "planner"};
    desc_random random = desc_random_seeded(2);
    for (int round = 0; round < 80; round++) {
        desc_grid grid = small_grid(&random);
        desc_rules rules = random_rules(&random);
        int64_t optimum = search_exactly(&grid, &rules);
        int64_t bound;
        cr_assert(desc_bound(&grid, &rules, &bound) && bound >= optimum, "round %d", round);
        for (size_t i = 0; i < sizeof strategies / sizeof *strategies; i++) {
            played_match match =
                play_strategy(strategies[i], &grid, (match_setup){.rules = &rules});
            cr_assert_leq(match.score, optimum, "%s in round %d", strategies[i], round);
        }
        desc_grid_free(&grid);
    }
}

Test(solve, proves_each_reference_optimum_with_a_tenth_of_a_second_of_work) {
    desc_rules rules = desc_rules_default();
    for (int row = 0; row < TINY_GRIDS; row++) {
        reference entry = reference_row("tiny", row);
        desc_solution solution = solve(&entry.grid, &rules, MEMORY, 100);
        cr_expect_eq(solution.score, entry.columns[TINY_OPTIMUM], "%s", entry.name);
        cr_expect_eq(solution.bound, entry.columns[TINY_OPTIMUM], "%s", entry.name);
        cr_expect_eq(search_exactly(&entry.grid, &rules), solution.score, "%s", entry.name);
        desc_grid_free(&entry.grid);
    }
}

Test(solve, claims_no_proof_when_memory_or_work_runs_out) {
    desc_random random = desc_random_seeded(3);
    desc_grid grid = random_grid(&random, 12, 12, 0.15, 0.25);
    desc_rules rules = desc_rules_default();
    desc_solution cramped = solve(&grid, &rules, 20000, 50);
    desc_solution hurried = solve(&grid, &rules, MEMORY, 20);
    cr_expect(cramped.lacked_memory && cramped.score < cramped.bound);
    cr_expect(!hurried.lacked_memory && hurried.score < hurried.bound);
    desc_grid_free(&grid);
}

Test(solve, still_gives_a_bound_on_a_grid_too_large_for_the_ascent) {
    desc_random random = desc_random_seeded(4);
    desc_grid grid = random_grid(&random, 300, 300, 0, 0.1);
    desc_rules rules = desc_rules_default();
    desc_solution solution = solve(&grid, &rules, MEMORY, 30);
    cr_expect_gt(solution.score, desc_idle_score(&rules, desc_grid_count(&grid, DESC_SPAM)));
    cr_expect_eq(solution.bound, (20 - 2) * desc_grid_count(&grid, DESC_SPAM));
    desc_grid_free(&grid);
}

Test(solve, is_never_worse_than_bfs_even_with_no_work_to_spend) {
    desc_random random = desc_random_seeded(5);
    for (int round = 0; round < 60; round++) {
        int32_t side = round == 0 ? 270 : 2 + (int32_t)desc_random_below(&random, 30);
        desc_grid grid = random_grid(&random, side, side, 0.1, 0.4 * desc_random_unit(&random));
        desc_rules rules = round < 10 ? desc_rules_default() : random_rules(&random);
        rules.max_steps = round % 4 == 3 ? side : rules.max_steps;
        int64_t bfs = play_strategy("bfs", &grid, (match_setup){.rules = &rules}).score;
        cr_assert_geq(solve(&grid, &rules, MEMORY, round % 2).score, bfs, "round %d", round);
        desc_grid_free(&grid);
    }
}
