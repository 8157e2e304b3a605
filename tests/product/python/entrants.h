/* Python entrants for the tests to play. */
#pragma once

#include "tests/support/arena.h"

#define SYSTEM_PYTHON "/usr/bin/python3"

/* Writes mine.py with `import desc` as its first line, and returns that name. */
const char *python_entrant(const char *text);

/* The same, with `body` as its `move`, from line 3 on. Each line of it is indented here. */
const char *python_move(const char *body);

/* The match on the line grid. */
json_t *python_match(const char *entrant);

/* Fails the test unless the match ended in this way. */
void expect_verdict(json_t *match, const char *outcome, const char *detail);

/* Runs `body` as above on the first move of a match on `grid`, and expects no exception. It may use
 * `raises(kind, function, *arguments)`. */
void expect_passes(const char *grid, const char *body);

/* For a test that runs Python inside `desc`, as --debug does. An interpreter is never shut down,
 * which a sanitized build would take for leaks. */
void allow_leaks(void);
