/* `desc play human`, and taking over from a replay, in a real terminal. */
#include "tests/support/terminal.h"

static void set_up(void) {
    scratch_file("yard.grid", "...*.\n.#...\n....*\n");
    scratch_file("known.json",
                 "{\"format\": \"desc-replay\", \"version\": 1, \"moves\": \"EEESS\","
                 "\"grid\": [\"...*.\", \".#...\", \"....*\"], \"rules\": {\"step\": -3}}");
    terminal_open(24, 80);
}

TestSuite(by_hand, .init = set_up);

static const char *moves_in(const char *file) {
    succeeded(DESC("verify", file));
    return string_at(json_of(file_text(scratch_path(file))), "moves");
}

Test(by_hand, the_keys_play_a_game_that_is_saved_and_placed) {
    terminal_run("desc play human yard.grid -o own.json");
    terminal_wait_for("Tab other head");
    PRESS("u");
    terminal_wait_for("there is no move to undo");
    PRESS("Down");
    terminal_wait_for("head A cannot go south, into a wall");
    PRESS("Tab", "Down", "Down", "u", "Tab", "Right", "Right", "Right", "q");
    cr_expect_eq(terminal_wait_for_exit(), 0);
    cr_expect_str_eq(moves_in("own.json"), "sEEE");
    const char *screen = terminal_text();
    EXPECT_HAS(screen, "human on yard: stopped, score 2 (1 crunched, 1 leftover, 4 steps)");
    EXPECT_HAS(screen, "human         2  0.440  <- you");
    EXPECT_HAS(screen, "1  planner      30  1.000");
    EXPECT_HAS(screen, "The bound is 30: no game scores more.");
    cr_expect(terminal_is_restored());
}

Test(by_hand, following_the_hints_makes_the_best_game) {
    terminal_run("desc play human yard.grid -o own.json");
    terminal_wait_for("Tab other head");
    PRESS("p");
    terminal_wait_for("hint: head A east");
    PRESS("Enter", "Enter", "Enter", "Enter", "Enter", "Right");
    terminal_wait_for("the game is over (cleared)");
    PRESS("q");
    cr_expect_eq(terminal_wait_for_exit(), 0);
    EXPECT_HAS(terminal_text(), "so yours is perfect");
    cr_expect_null(json_object_get(json_of(file_text(scratch_path("own.json"))), "marks"));
}

Test(by_hand, a_replay_is_taken_over_at_a_step_that_was_typed_under_its_own_rules) {
    terminal_run("desc replay known.json --delay 60000");
    terminal_wait_for("playing");
    PRESS(":", "2", "9", "BSpace");
    terminal_wait_for("go to step 2_");
    PRESS("Enter");
    terminal_wait_for(" 2/5 ");
    PRESS("t");
    terminal_wait_for("Tab other head");
    PRESS("Down", "Down", "Right", "q");
    cr_expect_eq(terminal_wait_for_exit(), 0);
    cr_expect_str_eq(moves_in(".desc/human.json"), "EESSE");
    EXPECT_HAS(terminal_text(), "The bound is 25:");
}

Test(by_hand, ctrl_c_keeps_the_game) {
    terminal_run("desc play human yard.grid -o own.json");
    terminal_wait_for("Tab other head");
    PRESS("Right", "Up");
    terminal_wait_for("off the grid");
    PRESS("C-c");
    cr_expect_eq(terminal_wait_for_exit(), 130);
    cr_expect_str_eq(moves_in("own.json"), "E");
}

Test(by_hand, it_is_refused_before_the_game_without_a_terminal_or_a_place_to_save) {
    EXPECT_REFUSED(DESC("play", "human", "yard.grid", "-o", "own.json"), "needs a terminal");
    cr_expect_not(file_exists(scratch_path("own.json")));
    EXPECT_REFUSED(DESC("play", "human", "yard.grid", "-o", "no/such.json"), "cannot write it");
    EXPECT_REFUSED(DESC("play", "human", "yard.grid", "--debug"), "--debug does not go with");
}
