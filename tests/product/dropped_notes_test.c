/* Past the cap on notes and marks. The marker writes 4,018 bytes a move, so 260 moves fit in 1 MiB
 * and the next does not. */
#include "tests/support/arena.h"
#include "tests/support/terminal.h"

static ran play_marker(void) {
    return succeeded(DESC("play", test_plugin("marker"), scratch_file("line.grid", "....#..*"),
                          "--set", "rules.max_steps=999", "-o", "match.json"));
}

static const char *frame(const char *number) {
    return succeeded(DESC("replay", "match.json", "--frame", number)).out;
}

Test(dropped_notes, frames_say_from_which_move_and_show_no_old_note) {
    const char *dropped = "dropped  notes and marks from move 261 on";
    EXPECT_HAS(play_marker().out, dropped);
    EXPECT_HAS(frame("259"), "note     before move 260\n");
    cr_expect_null(strstr(frame("259"), "dropped"));
    EXPECT_HAS(frame("300"), dropped);
    cr_expect_null(strstr(frame("300"), "before move"));
    EXPECT_HAS(frame("399"), text_of("note     before move 400\n%s", dropped));
    cr_expect_str_eq(succeeded(DESC("replay", "marker", "line")).out, frame("399"));
}

Test(dropped_notes, a_saved_replay_keeps_it_when_saved_again) {
    play_marker();
    succeeded(DESC("replay", "match.json", "-o", "again.json"));
    json_t *saved = json_of(file_text(scratch_path("match.json")));
    cr_expect_eq(integer_at(saved, "dropped_from_move"), 261);
    cr_expect(json_equal(saved, json_of(file_text(scratch_path("again.json")))));
}

Test(dropped_notes, the_player_says_so) {
    play_marker();
    terminal_open(30, 120);
    terminal_run("desc replay match.json --delay 60000");
    terminal_wait_for("before move 001");
    PRESS("End");
    terminal_wait_for("before move 400");
    terminal_wait_for("dropped");
    terminal_wait_for("261");
    PRESS("Home");
    terminal_wait_for_no("dropped");
}
