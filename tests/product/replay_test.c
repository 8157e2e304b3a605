#include "tests/support/arena.h"

static const char *replay_with(const char *members) {
    return scratch_file("r.json", text_of("{\"format\": \"desc-replay\", \"version\": 1,\n"
                                          "\"grid\": [\"...*\", \".#.*\"],\n%s}",
                                          members));
}

static void expect_valid(const char *members, int score) {
    json_t *rows = DESC_JSON("verify", replay_with(members));
    cr_expect(json_is_true(json_at(rows, "0.valid")));
    cr_expect_eq(integer_at(rows, "0.score"), score, "%s", members);
}

static void expect_invalid(const char *members, int status, const char *cause) {
    ran result = DESC("verify", replay_with(members), "--format", "json");
    cr_expect_eq(result.status, status, "%s", members);
    cr_expect(json_is_false(json_at(json_of(result.out), "0.valid")));
    EXPECT_HAS(string_at(json_of(result.out), "0.detail"), cause);
    EXPECT_REFUSED(DESC("replay", "r.json"), cause);
}

Test(replay, one_written_by_hand_is_scored_under_its_rules) {
    expect_valid("\"moves\": \"EES\"", 34);
    expect_valid("\"moves\": \"\", \"outcome\": \"stopped\", \"score\": -20", -20);
    expect_valid("\"moves\": \"EEw\", \"rules\": {\"switch\": -5, \"max_steps\": \"auto\"}",
                 20 - 10 - 6 - 5);
    expect_valid("\"moves\": \"EE\", \"outcome\": \"crash\", \"score\": -20", -20);
    expect_valid("\"moves\": \"EE\", \"outcome\": \"crash\", \"rules\": {\"on_fault\": \"keep\"}",
                 6);
    expect_valid("\"moves\": \"E\", \"notes\": [1, {\"step\": 9}], \"marks\": 3, \"more\": 1", -22);
}

Test(replay, a_false_one_is_a_no) {
    expect_invalid("\"moves\": \"EES\", \"score\": 35", 1, "r.json:3: the score is given as 35");
    expect_invalid("\"moves\": \"S\"", 1, "move 1: head A south into a wall at 1,1");
    expect_invalid("\"moves\": \"Ex\"", 1, "'x' is no move");
    expect_invalid("\"moves\": \"EESW\"", 1, "move 4 comes after the game's end");
    expect_invalid("\"moves\": \"EE\", \"rules\": {\"max_steps\": 1}", 1, "after the game's end");
    expect_invalid("\"moves\": \"E\", \"outcome\": \"cleared\"", 1, "end in stopped");
    expect_invalid("\"moves\": \"EES\", \"outcome\": \"crash\"", 1, "end in cleared");
}

Test(replay, a_file_that_is_no_replay_is_an_error) {
    expect_invalid("\"score\": 1", 2, "needs \"moves\"");
    expect_invalid("\"moves\": \"E\",", 2, "r.json:3:");
    expect_invalid("\"moves\": \"\", \"rules\": {\"step\": 2}", 2, "minus sign");
    expect_invalid("\"moves\": \"\", \"rules\": {\"stpe\": -2}", 2, "did you mean 'step'?");
    expect_invalid("\"moves\": \"\", \"score\": 99999999999999999999", 2, "too big");
    EXPECT_REFUSED(
        DESC("replay", scratch_file("n.json", "{\"format\": \"desc-replay\", \"version\": 2}")),
        "newer");
}

Test(replay, a_saved_match_comes_back_the_same) {
    json_t *played = DESC_JSON("play", "coil", "dense-small", "-o", "a.json", "-c", "costly-steps");
    cr_expect_eq(integer_at(DESC_JSON("verify", "a.json"), "0.score"), integer_at(played, "score"));
    succeeded(DESC("replay", "a.json", "-o", "b.json"));
    cr_expect_str_eq(file_text(scratch_path("a.json")), file_text(scratch_path("b.json")));
    EXPECT_HAS(file_text(scratch_path("a.json")), "\"kind\": \"target\"");

    succeeded(DESC("play", test_plugin("faulty:how=11"), line_grid(), "-o", "fault.json"));
    json_t *fault = json_of(file_text(scratch_path("fault.json")));
    cr_expect_str_eq(string_at(fault, "refused_move"), "N");
    cr_expect_eq(integer_at(DESC_JSON("verify", "fault.json"), "0.score"), -40);
}

Test(replay, into_a_pipe_it_prints_one_frame) {
    const char *file = replay_with("\"moves\": \"EES\"");
    cr_expect(strncmp(succeeded(DESC("replay", file)).out, ".Boo\n.#.A\n", 10) == 0);
    cr_expect(strncmp(succeeded(DESC("replay", file, "--frame", "0")).out, "BA.*\n.#.*\n", 10) ==
              0);
    cr_expect_not(file_exists(scratch_path(".desc")));
}

Test(replay, a_failed_save_leaves_the_old_file) {
    scratch_file("out/old.json", "old");
    succeeded(DESC("play", "bfs", "dense", "-o", "big.json"));
    EXPECT_REFUSED(SHELL("ulimit -f 1; desc replay big.json -o out/old.json"), "cannot write it");
    cr_expect_str_eq(SHELL("ls -A out; cat out/*").out, "old.json\nold");
}
