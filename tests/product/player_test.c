/* `desc replay` and `desc play` as they are seen: in a pipe, in a terminal and in a recording. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/arena/views/terminal/matches.h"
#include "tests/support/terminal.h"

/* So slow that only keys change the frame. */
#define HELD " --delay 60000"

static const char summary[] = "mine on yard: cleared, score 30 (2 crunched, 0 leftover, 5 steps)";

static void write_replays(void) {
    const char *yard = "'grid_name': 'yard', 'grid': ['...*.', '.#...', '....*']";
    replay_file("mine.json", text_of("'strategy': 'mine', %s, 'moves': 'EEESS', 'notes': ["
                                     "{'step': 0, 'text': 'east first'},"
                                     "{'step': 3, 'text': 'then south'}]",
                                     yard));
    replay_file("bad.json", text_of("'strategy': 'x\\u001b]0;name\\u0007', %s, 'moves': 'EE',"
                                    "'outcome': 'illegal', 'refused_move': 'N',"
                                    "'detail': 'fell off\\u001b[5m',"
                                    "'notes': [{'step': 1, 'text': '\\u001b[2J\\u009b\\n日本'}]",
                                    yard));
    scratch_file("yard.grid", "...*.\n.#...\n....*\n");
}

TestSuite(frames, .init = write_replays);
TestSuite(player, .init = write_replays);
TestSuite(cast, .init = write_replays);

/* ---- Plain frames ---- */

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

/* ---- In a terminal ---- */

static void start_player(const char *line, const char *status) {
    terminal_open(24, 80);
    terminal_run(line);
    terminal_wait_for(status);
}

static void expect_clean_exit(int status) {
    cr_expect_eq(terminal_wait_for_exit(), status, "%s", terminal_text());
    cr_expect(terminal_is_restored());
}

Test(player, stays_on_the_last_frame_and_leaves_a_summary) {
    start_player("desc replay mine.json --delay 1", "space again");
    EXPECT_HAS(terminal_text(), "cleared");
    cr_expect_not(terminal_is_restored());
    PRESS("q");
    expect_clean_exit(0);
    EXPECT_HAS(terminal_text(), summary);
}

Test(player, keys_step_seek_pause_and_help) {
    start_player("desc replay mine.json" HELD, "playing  0/5");
    PRESS("Right", "Right", "Right", "Right", "Left");
    EXPECT_HAS(terminal_wait_for("paused   3/5"), "then south");
    PRESS("End", "p");
    EXPECT_HAS(terminal_wait_for("paused   2/5"), "east first");
    PRESS("Home", "Space");
    terminal_wait_for("playing  0/5");
    PRESS("?");
    terminal_wait_for("the next crunch");
    PRESS("q");
    terminal_wait_for_no("the next crunch");
    PRESS("Escape");
    expect_clean_exit(0);
}

Test(player, the_delay_changes_while_it_plays) {
    start_player("desc replay mine.json" HELD, "60000 ms");
    PRESS("+", "+", "+", "Up", "Up", "Up", "Up");
    terminal_wait_for(" 20 ms  space again");
}

Test(player, has_the_colours_of_the_game) {
    start_player("desc replay mine.json" HELD, "0/5");
    PRESS("n");
    terminal_wait_for("2/5");
    const char *screen = terminal_styled_text();
    EXPECT_HAS(screen, "48;5;196mB"); /* red */
    EXPECT_HAS(screen, "38;5;201m");  /* magenta */
    EXPECT_HAS(screen, "38;5;40m");   /* green */
    EXPECT_HAS(screen, "48;5;26m");   /* blue */
}

Test(player, falls_back_to_ascii) {
    const char *settings[] = {"NO_COLOR=1", "LC_ALL=C", "TERM=vt100"};
    terminal_open(24, 80);
    for (int i = 0; i < 3; i++) {
        terminal_run(text_of("%s desc replay mine.json" HELD, settings[i]));
        EXPECT_HAS(terminal_wait_for("q quit"), "B-A . * .");
        cr_expect_eq(strstr(terminal_styled_text(), "8;5;") != NULL, i == 1, "%s", settings[i]);
        PRESS("q");
        cr_expect_eq(terminal_wait_for_exit(), 0);
    }
}

Test(player, prints_a_frame_where_it_cannot_animate) {
    const char *lines[] = {"TERM=dumb desc replay mine.json",
                           "TERM=unheard-of desc replay mine.json",
                           "desc replay mine.json --frame 5", "desc replay mine.json & wait $!"};
    terminal_open(24, 80);
    for (int i = 0; i < 4; i++) {
        terminal_run(lines[i]);
        expect_clean_exit(0);
        EXPECT_HAS(terminal_text(), "...Bo\n.#..o\n....A\n");
    }
}

Test(player, plays_through_by_itself_without_a_keyboard) {
    terminal_open(24, 80);
    terminal_run("desc replay mine.json --delay 1 </dev/null");
    expect_clean_exit(0);
    EXPECT_HAS(terminal_text(), summary);
}

Test(player, survives_resizing) {
    start_player("LINES=24 COLUMNS=80 desc replay mine.json" HELD, "0/5");
    terminal_resize(2, 3);
    terminal_wait_for_no("yard");
    terminal_resize(40, 120);
    terminal_wait_for(repeated("─", 60));
    PRESS("q");
    expect_clean_exit(0);
}

Test(player, ctrl_c_restores_the_terminal) {
    start_player("desc replay mine.json" HELD, "0/5");
    PRESS("C-c");
    expect_clean_exit(130);
}

Test(player, suspension_restores_the_terminal_until_it_goes_on) {
    start_player("desc replay mine.json" HELD, "0/5");
    PRESS("C-z");
    expect_clean_exit(128 + SIGTSTP);
    terminal_resize(30, 120);
    terminal_run("fg");
    terminal_wait_for(repeated("─", 60));
    PRESS("Right");
    terminal_wait_for("1/5");
    PRESS("q");
    expect_clean_exit(0);
}

Test(player, can_be_killed_while_suspended) {
    start_player("desc replay mine.json" HELD, "0/5");
    PRESS("C-z");
    terminal_wait_for_exit();
    terminal_run("job=$(jobs -p); kill %1; while kill -0 $job; do sleep 0.01; done");
    expect_clean_exit(0);
}

Test(player, names_and_notes_stay_text) {
    start_player("desc replay bad.json --delay 0", "space again");
    const char *screen = terminal_text();
    EXPECT_HAS(screen, "x\\x1b]0;name\\x07 on yard");
    EXPECT_HAS(screen, "\\x1b[2J\\u009b 日本");
    EXPECT_HAS(screen, "A↑");
    PRESS("q");
    terminal_wait_for("fell off\\x1b[5m\n$");
}

Test(player, shows_two_strategies_side_by_side) {
    start_player("desc replay bfs first-steps --vs random" HELD, "q quit");
    EXPECT_HAS(terminal_text(), "bfs on first-steps");
    EXPECT_HAS(terminal_text(), "random on first-steps");
    const char *one = string_at(DESC_JSON("play", "bfs", "first-steps"), "moves");
    const char *other = string_at(DESC_JSON("play", "random", "first-steps"), "moves");
    int shared = 0;
    while (one[shared] && one[shared] == other[shared]) {
        shared++;
    }
    PRESS("d");
    terminal_wait_for(text_of("first differ at move %d\n", shared + 1));
}

Test(player, opens_the_last_winner_and_steps_through_the_tournament) {
    succeeded(DESC("run", "random", "bfs", "-g", "yard.grid", "-g", "first-steps"));
    start_player("desc replay" HELD, "bfs on ");
    const char *next_grid = strstr(terminal_wait_for("q quit"), "on yard") ? "first-steps" : "yard";
    PRESS("]");
    terminal_wait_for(text_of("bfs on %s", next_grid));
    PRESS("}");
    terminal_wait_for(text_of("random on %s", next_grid));
}

static bool has_drawn(const void *master) {
    char bytes[4096];
    ssize_t size = read(*(const int *)master, bytes, sizeof bytes);
    return size > 0 && memchr(bytes, '?', (size_t)size);
}

static bool has_ended(const void *process) {
    return waitpid(((const running *)process)->pid, NULL, WNOHANG) > 0;
}

/* It is not this terminal's session, so no SIGHUP tells it. */
Test(player, ends_when_the_terminal_goes_away) {
    for (int has_keyboard = 0; has_keyboard < 2; has_keyboard++) {
        int master = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
        cr_assert(master >= 0 && unlockpt(master) == 0);
        running process =
            START("sh", "-c",
                  text_of("TERM=xterm exec desc replay mine.json" HELD " >%s <%s", ptsname(master),
                          has_keyboard ? ptsname(master) : "/dev/null"));
        wait_until(has_drawn, &master, "the first frame");
        close(master);
        wait_until(has_ended, &process, "the player to end");
    }
}

/* ---- Recordings ---- */

static json_t *cast_lines(const char *name) {
    char *text = (char *)file_text(scratch_path(name));
    json_t *lines = json_of("[]");
    for (char *line; (line = strsep(&text, "\n")) && *line;) {
        json_array_append(lines, json_of(line));
    }
    return lines;
}

Test(cast, has_a_header_and_an_event_for_each_frame) {
    succeeded(DESC("replay", "mine.json", "--cast", "mine.cast", "--delay", "250"));
    json_t *lines = cast_lines("mine.cast");
    cr_expect_eq(integer_at(lines, "0.version"), 2);
    cr_expect(integer_at(lines, "0.width") == 80 && integer_at(lines, "0.height") == 24);
    cr_assert_eq(json_array_size(lines), 1 + 6);
    for (int frame = 0; frame <= 5; frame++) {
        cr_expect_eq(number_at(lines, text_of("%d.0", frame + 1)), frame * 0.25);
        cr_expect_str_eq(string_at(lines, text_of("%d.1", frame + 1)), "o");
    }
    cr_expect_null(strstr(string_at(lines, "2.2"), "yard"), "only changes are sent");
}

Test(cast, holds_none_of_a_strategys_control_codes) {
    succeeded(DESC("replay", "bad.json", "--cast", "bad.cast"));
    const char *text = file_text(scratch_path("bad.cast"));
    cr_expect_not(strcasestr(text, "\\u0007") || strcasestr(text, "\\u001b]") ||
                  strcasestr(text, "\\u001b[5m") || strcasestr(text, "[2J\\u009b"));
}

Test(cast, plays_in_asciinema_and_ends_on_the_last_frame) {
    if (SHELL("command -v asciinema").status != 0) {
        cr_skip_test("asciinema is not installed");
    }
    succeeded(DESC("replay", "mine.json", "--cast", "mine.cast", "--delay", "1"));
    terminal_open(24, 80);
    terminal_run("asciinema play mine.cast");
    expect_clean_exit(0);
    const char *parts[] = {"mine on yard", "B━┓", "5 of 5", "cleared", "then south", "5/5"};
    for (int i = 0; i < 6; i++) {
        EXPECT_HAS(terminal_text(), parts[i]);
    }
    cr_expect_null(strstr(terminal_text(), "east first"));
}
