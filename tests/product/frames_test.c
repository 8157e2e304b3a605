/* The plain frames that `desc replay` prints into a pipe. */
#include "tests/support/process.h"
#include "tests/support/replays.h"

TestSuite(frames, .init = write_replays);

Test(frames, a_pipe_gets_the_last_frame) {
    cr_expect_str_eq(succeeded(DESC("replay", "mine.json")).out,
                     "...Bo\n"
                     ".#..o\n"
                     "....A\n"
                     "\n"
                     "match    mine on yard\n"
                     "step     5 of 5\n"
                     "score    30 (2 crunched, 0 leftover)\n"
                     "outcome  cleared\n"
                     "note     then south\n");
}

Test(frames, frame_n_is_the_position_after_n_moves) {
    EXPECT_HAS(DESC("replay", "mine.json", "--frame", "0").out, "BA.*.\n.#...\n....*\n");
    const char *out = DESC("replay", "mine.json", "--frame", "2").out;
    EXPECT_HAS(out, ".BoA.\n.#...\n....*\n");
    EXPECT_HAS(out, "score    6 (1 crunched, 1 leftover)\nnote     east first\n");
}

Test(frames, bad_flags_are_refused) {
    EXPECT_REFUSED(DESC("replay", "mine.json", "--frame", "6"), "its frames are 0 to 5");
    EXPECT_REFUSED(DESC("replay", "mine.json", "--frame", "-1"), "--frame");
    EXPECT_REFUSED(DESC("replay", "mine.json", "--delay", "soon"), "--delay");
    EXPECT_REFUSED(DESC("replay", "mine.json", "--frame", "1", "--cast", "a.cast"), "only one");
    EXPECT_REFUSED(DESC("replay", "mine.json", "--cast", "no/such/a.cast"), "no/such/a.cast");
}

Test(frames, a_fault_is_told_without_its_control_codes) {
    const char *out = succeeded(DESC("replay", "bad.json")).out;
    EXPECT_HAS(out, "score    -20 (1 crunched, 1 leftover)\noutcome  illegal\n"
                    "detail   fell off\\x1b[5m\n");
    cr_expect_null(strpbrk(out, "\033\a\x9b"));
}

Test(frames, a_rival_gets_a_frame_too) {
    const char *out = succeeded(DESC("replay", "bfs", "yard.grid", "--vs", "bfs")).out;
    const char *first = strstr(out, "outcome  cleared");
    cr_assert(first && strstr(first + 1, "outcome  cleared"), "%s", out);
    EXPECT_HAS(out, "They make the same moves.");
}
