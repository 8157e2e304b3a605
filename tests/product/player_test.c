/* `desc replay` in a real terminal. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/arena/views/terminal/matches.h"
#include "tests/support/replays.h"
#include "tests/support/terminal.h"

/* So slow that only keys change the frame. */
#define HELD " --delay 60000"

static const char summary[] = "mine on yard: cleared, score 30 (2 crunched, 0 leftover, 5 steps)";

TestSuite(player, .init = write_replays);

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
