/* Driving the real `desc` in a real terminal: a tmux server of the test's own, with an interactive
 * shell in the scratch folder. A test has one, and it is closed when the test ends.
 *
 *     terminal_open(24, 80);
 *     terminal_run("desc replay match.json");
 *     terminal_wait_for("playing");
 *     PRESS("End", "q");
 *     cr_expect_eq(terminal_wait_for_exit(), 0);
 *
 * Waits fail the test, showing the screen, only after a time that no loaded machine needs. Strings
 * last until the test ends. */
#pragma once

#include "tests/support/process.h"

/* It has 256 colours and UTF-8; set NO_COLOR, LC_ALL or TERM in a command line for less. */
void terminal_open(int rows, int cols);
void terminal_resize(int rows, int cols);

/* Clears the screen, and has the shell start a command line. */
void terminal_run(const char *line);

/* Keys by tmux's names: "q", "Space", "Left", "PgDn", "C-c". `keys` ends in NULL. */
void terminal_press(const char *const *keys);
#define PRESS(...) terminal_press((const char *const[]){__VA_ARGS__, NULL})

/* What is on the screen: the characters alone, or with their colours as escape codes. */
const char *terminal_text(void);
const char *terminal_styled_text(void);

/* These give the screen once it has, or no longer has, `part`. A frame is sent from the top down,
 * so wait for something in its status line before judging the rest. */
const char *terminal_wait_for(const char *part);
const char *terminal_wait_for_no(const char *part);

/* The status of the last command line, once the shell is back; 148 if it was suspended. */
int terminal_wait_for_exit(void);

/* Whether the normal screen, the cursor and the line modes are as they were at the start. */
bool terminal_is_restored(void);

/* Calls `holds` until it is true, and fails the test with `what` if it never is. */
void wait_until(bool (*holds)(const void *subject), const void *subject, const char *what);
