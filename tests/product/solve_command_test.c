#include "tests/support/process.h"

Test(solve_command, proves_a_small_grid_and_gives_the_moves) {
    json_t *found = DESC_JSON("solve", scratch_file("tiny.grid", "...*\n.#..\n"));
    cr_expect_eq(integer_at(found, "score"), 16);
    cr_expect_eq(integer_at(found, "bound"), 16);
    cr_expect(json_is_true(json_at(found, "optimal")));
    cr_expect_str_eq(string_at(found, "moves"), "EE");
}

Test(solve_command, takes_the_rules_from_the_configuration) {
    const char *grid = scratch_file("tiny.grid", "...*\n.#..\n");
    json_t *found = DESC_JSON("solve", grid, "--set", "rules.step=-16");
    cr_expect_eq(integer_at(found, "score"), -10);
    cr_expect_str_eq(string_at(found, "moves"), "");
}

Test(solve_command, saves_a_replay_that_verifies_when_time_runs_out) {
    json_t *found = DESC_JSON("solve", "rubble", "--time", "100ms", "-o", "best.json");
    cr_expect(json_is_false(json_at(found, "optimal")));
    cr_expect_lt(integer_at(found, "score"), integer_at(found, "bound"));
    cr_expect_eq(integer_at(DESC_JSON("verify", "best.json"), "0.score"),
                 integer_at(found, "score"));
}

Test(solve_command, says_in_words_whether_the_game_is_best) {
    EXPECT_HAS(succeeded(DESC("solve", scratch_file("one.grid", "..*"))).out,
               "No game scores more");
    EXPECT_HAS(succeeded(DESC("solve", "rubble", "--time", "20ms")).out, "Not proved best");
}

Test(solve_command, refuses_bad_input_before_it_searches) {
    EXPECT_REFUSED(DESC("solve", "rubble", "--time", "soon"), "--time");
    EXPECT_REFUSED(DESC("solve", "rubbel"), "rubble");
    EXPECT_REFUSED(DESC("solve", "rubble", "--time", "1h", "-o", "no/such/file.json"), "no/such");
}

Test(solve_command, matches_bfs_when_the_bound_alone_takes_longer_than_the_time_given) {
    const char *grid =
        scratch_file("large.grid", succeeded(DESC("gen", "scatter", "--size", "250x250")).out);
    cr_expect_geq(integer_at(DESC_JSON("solve", grid, "--time", "1ms"), "score"),
                  integer_at(DESC_JSON("play", "bfs", grid), "score"));
}
