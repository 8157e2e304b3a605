/* Each strategy's own idea, on a grid drawn for it. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/files.h"
#include "tests/support/strategies.h"

static played_match play(const char *name, const char *grid) {
    return play_strategy_on(name, grid, (match_setup){0});
}

Test(bfs, sends_the_nearer_head) {
    cr_assert_eq(play("bfs", "....*\n.####\n*####").moves[0], 's');
    cr_assert_eq(play("bfs", "..*..\n.####\n*####").moves[0], 'E');
}

Test(bfs, breaks_ties_by_head_a_then_north_east_south_west) {
    cr_assert_eq(play("bfs", "..#\n**#").moves[0], 'S');
    cr_assert_str_eq(play("bfs", "....\n....\n...*").moves, "EESS");
    /* Head A comes down a shaft to a crossing, or round to one from below. */
    cr_assert_eq(strncmp(play("bfs", "..#\n#.#\n#*#\n***\n#*#").moves, "SSSE", 4), 0);
    cr_assert_eq(strncmp(play("bfs", "..#\n#.#\n#*#\n**#\n#*#").moves, "SSSS", 4), 0);
    cr_assert_eq(strncmp(play("bfs", "..###\n#.#*#\n#.***\n###*#").moves, "SSEEN", 5), 0);
}

Test(bfs, shows_its_target_and_path) {
    played_match match = play("bfs", ".....*");
    cr_assert_str_eq(match.notes, "0: nearest spam: 0,5\n");
    cr_assert_eq(match.marks[DESC_MARK_PATH], 3);
    cr_assert_eq(match.marks[DESC_MARK_TARGET], 1);
}

Test(raster, sweeps_a_full_grid_row_by_row) {
    played_match match = play("raster", "..***\n*****\n*****\n*****");
    cr_assert_str_eq(match.moves, "EEESWWWWSEEEESWWWW");
    cr_assert(strstr(match.notes, "3: sweeping row 1 to the west\n"));
}

Test(raster, sweeps_a_tall_grid_by_columns) {
    cr_assert_str_eq(play("raster", "..\n**\n**\n**\n**\n**").moves, "SSSSSWNNNN");
}

Test(raster, gets_round_a_wall_and_goes_on_with_its_row) {
    played_match match = play("raster", "..****#****\n"
                                        "#####...###");
    cr_assert_str_eq(match.moves, "EEEESEENEEE");
    cr_assert_str_eq(match.notes, "0: sweeping row 0 to the east\n");
}

Test(raster, skips_the_empty_stretch_before_a_region) {
    const char *grid = "";
    for (int row = 0; row < 20; row++) {
        grid = text_of("%s...............%s\n", grid, row < 15 ? "....." : "*****");
    }
    played_match match = play("raster", grid);
    cr_assert_eq(match.spam_left, 0);
    cr_assert_leq(match.steps, (15 + 14) + 25 + 5, "the way there, the region, and a few turns");
    cr_assert(strstr(match.notes, "sweeping"));
}

/* The DESC crunches its way along the top, and then lies across the mouth of the shaft. */
static const char *const cut_off = "..******....\n"
                                   "###.####....\n"
                                   "###*####....\n"
                                   "###*########";

Test(coil, coils_up_until_its_body_is_out_of_the_way) {
    played_match match = play("coil", cut_off);
    cr_assert_eq(play("bfs", cut_off).spam_left, 2);
    cr_assert_eq(match.spam_left, 0);
    cr_assert(strstr(match.notes, "6: cut off: coiling head A"), "%s", match.notes);
}

Test(coil, winds_to_and_fro_in_a_space_that_is_too_short_to_run_in) {
    const char *grid = "..**********...\n"
                       "########.###...\n"
                       "########.###...\n"
                       "########*######";
    played_match match = play("coil", grid);
    cr_assert_eq(match.spam_left, 0);
    cr_assert_eq(match.steps, 10 + 8 + 3);
}

Test(coil, coils_both_heads_by_turns_when_neither_has_room_enough) {
    played_match match = play("coil", ".....*\n"
                                      "**..*.\n"
                                      "**..**\n"
                                      "*#.*#.");
    cr_assert_eq(match.spam_left, 0);
    cr_assert(strstr(match.notes, "coiling head A") && strstr(match.notes, "coiling head B"));
}

Test(sighting, backs_up_when_that_is_the_only_way) {
    played_match match = play("sighting", cut_off);
    cr_assert_eq(match.spam_left, 0);
    cr_assert_str_eq(match.moves + 9, "sss");
    cr_assert(strstr(match.notes, "spam at 2,3 is in sight of 0,3: backing head B up"));
    cr_assert_eq(match.marks[DESC_MARK_SEEN], 1);
}

Test(sighting, backs_up_when_that_is_cheaper_than_going_round) {
    const char *grid = "..******....\n"
                       "##.########.\n"
                       "##*.........";
    played_match match = play("sighting", grid);
    cr_assert_str_eq(match.moves, "EEEEEEEEss");
    cr_assert_gt(match.score, play("bfs", grid).score);
}

Test(sighting, goes_round_when_that_is_cheaper) {
    played_match match = play("sighting", "..******\n#####.#.\n#####*..");
    cr_assert_str_eq(match.moves, "EEEEEESSWW");
}

Test(random, walks_as_far_as_it_is_told_and_as_its_seed_says) {
    const char *grid = "......##\n......#*\n......##";
    match_setup setup = {.param = "length", .value = 50, .seed = 1};
    played_match first = play_strategy_on("random", grid, setup);
    cr_assert_eq(first.steps, 50);
    cr_assert_str_eq(play_strategy_on("random", grid, setup).moves, first.moves);
    setup.seed = 2;
    cr_assert_str_neq(play_strategy_on("random", grid, setup).moves, first.moves);
}
