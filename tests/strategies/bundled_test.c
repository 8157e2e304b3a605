/* What all the simple bundled strategies promise. */
#include <criterion/criterion.h>
#include <string.h>

#include "core/bound/bound.h"
#include "core/gen/generate.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"
#include "tests/support/strategies.h"

static const struct {
    const char *name;
    double share;
} players[] = {{"bfs", 0.72}, {"raster", 0.65}, {"coil", 0.83}, {"sighting", 0.83}};
enum { PLAYER_COUNT = sizeof players / sizeof *players };

Test(bundled, reach_their_shares_on_the_reference_suite) {
    for (int i = 0; i < PLAYER_COUNT; i++) {
        cr_expect_geq(reference_share(players[i].name, "", (match_setup){0}), players[i].share,
                      "%s", players[i].name);
    }
    cr_expect_geq(reference_share("raster", "dense-20", (match_setup){0}), 0.90);
    cr_expect_geq(reference_share("raster", "dense-40", (match_setup){0}), 0.90);
}

Test(bundled, reach_their_shares_on_fresh_grids) {
    enum { GRIDS = 4 * DESC_FAMILY_COUNT };
    double shares[PLAYER_COUNT] = {0};
    desc_rules rules = desc_rules_default();
    for (int round = 0; round < GRIDS; round++) {
        int32_t side = round < GRIDS / 2 ? 20 : 40;
        desc_recipe recipe = desc_recipe_of(round % DESC_FAMILY_COUNT, side, side, round);
        desc_grid grid;
        desc_error error;
        int64_t bound;
        cr_assert(desc_generate(&recipe, &grid, NULL, &error) && desc_bound(&grid, &rules, &bound));
        for (int i = 0; i < PLAYER_COUNT; i++) {
            played_match match = play_strategy(players[i].name, &grid, (match_setup){0});
            shares[i] +=
                (double)(match.score - match.idle_score) / (double)(bound - match.idle_score);
        }
        desc_grid_free(&grid);
    }
    for (int i = 0; i < PLAYER_COUNT; i++) {
        cr_expect_geq(shares[i] / GRIDS, players[i].share, "%s", players[i].name);
    }
}

/* bfs, which never looks ahead, is shut in early on the rich ones. */
Test(bundled, stay_sound_on_large_grids_of_every_family) {
    for (int family = 0; family < DESC_FAMILY_COUNT; family++) {
        desc_recipe recipe = desc_recipe_of(family, 120, 120, 5);
        desc_grid grid;
        desc_error error;
        cr_assert(desc_generate(&recipe, &grid, NULL, &error));
        played_match bfs = play_strategy("bfs", &grid, (match_setup){0});
        for (int i = 1; i < PLAYER_COUNT; i++) {
            played_match match = play_strategy(players[i].name, &grid, (match_setup){0});
            const char *which = text_of("%s on family %d", players[i].name, family);
            cr_expect_leq(match.spam_left, 0.4 * desc_grid_count(&grid, DESC_SPAM), "%s", which);
            cr_expect_geq(match.score - match.idle_score, 0.7 * (bfs.score - bfs.idle_score), "%s",
                          which);
        }
        desc_grid_free(&grid);
    }
}

/* Where these games never pass their best point, a separate implementation's scores are ours. */
Test(bundled, bfs_scores_as_the_reference_search_does) {
    static const struct {
        const char *grid;
        int64_t nearest;
    } cases[] = {{"dense-20", 1580}, {"dense-40", -556}, {"thicket-40", 4916}, {"scatter-20", 350}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *grid = file_text(text_of("tests/data/reference/suite/%s.grid", cases[i].grid));
        cr_expect_eq(play_strategy_on("bfs", grid, (match_setup){0}).score, cases[i].nearest);
    }
}

static played_match play_bundled(int player, const char *grid, match_setup setup) {
    return play_strategy_on(players[player].name, file_text(text_of("grids/%s.grid", grid)), setup);
}

Test(bundled, stop_short_of_a_loss_but_not_of_a_far_feast) {
    for (int i = 0; i < PLAYER_COUNT; i++) {
        cr_expect_eq(play_bundled(i, "not-worth-it", (match_setup){0}).spam_left, 3);
        cr_expect_eq(play_bundled(i, "far-feast", (match_setup){0}).spam_left, 0);
    }
}

Test(bundled, take_the_points_from_the_rules) {
    desc_rules free_steps = desc_rules_default(), dear_steps = desc_rules_default();
    free_steps.step_points = 0;
    dear_steps.step_points = -40;
    for (int i = 0; i < PLAYER_COUNT; i++) {
        cr_expect_eq(play_bundled(i, "not-worth-it", (match_setup){.rules = &free_steps}).spam_left,
                     0);
        cr_expect_eq(play_bundled(i, "far-feast", (match_setup){.rules = &dear_steps}).steps, 0);
    }
}

/* A fault fails the test as it happens. */
static void expect_sound_play(const desc_grid *grid, match_setup setup) {
    play_strategy("random", grid, setup);
    for (int i = 0; i < PLAYER_COUNT; i++) {
        played_match match = play_strategy(players[i].name, grid, setup);
        cr_assert_geq(match.score, match.idle_score, "%s", players[i].name);
        cr_assert_str_eq(play_strategy(players[i].name, grid, setup).moves, match.moves);
    }
}

Test(bundled, play_awkward_grids) {
    static const char *const grids[] = {"..",           "..*",        "..*.#.*",        "...\n...",
                                        "..*\n***",     "..#*\n##**", "..\n*.\n.*\n**", "..\n**",
                                        "..#\n..#\n##*"};
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        desc_grid grid = grid_of(grids[i]);
        expect_sound_play(&grid, (match_setup){0});
        desc_grid_free(&grid);
    }
}

Test(bundled, play_random_grids_under_random_rules_and_limits) {
    desc_random random = desc_random_seeded(1);
    for (int round = 0; round < 150; round++) {
        int32_t rows = 1 + (int32_t)desc_random_below(&random, 14);
        int32_t cols = 2 + (int32_t)desc_random_below(&random, 14);
        double walls = 0.3 * desc_random_unit(&random);
        desc_grid grid = random_grid(&random, rows, cols, walls, desc_random_unit(&random));
        desc_rules rules = random_rules(&random);
        if (round % 4 == 0) {
            rules.max_steps = desc_random_below(&random, 30);
        }
        int64_t cpu_limit_us = round % 3 == 0 ? 1 + desc_random_below(&random, 200) : 0;
        expect_sound_play(&grid, (match_setup){.rules = &rules, .cpu_limit_us = cpu_limit_us});
        desc_grid_free(&grid);
    }
}

Test(bundled, play_what_they_have_planned_when_a_grid_is_too_large_for_the_time) {
    desc_random random = desc_random_seeded(1);
    desc_grid grid = random_grid(&random, 1000, 1000, 0, 0.03);
    for (int i = 0; i < PLAYER_COUNT; i++) {
        played_match match =
            play_strategy(players[i].name, &grid, (match_setup){.cpu_limit_us = 3000});
        cr_expect_gt(match.score, match.idle_score);
        cr_expect(strstr(match.notes, "no time to plan further"), "%s", players[i].name);
    }
    desc_grid_free(&grid);
}
