/* Students' submissions, for the tests of grading. */
#pragma once

#include <jansson.h>

/* Writes a C strategy in the scratch folder, whose `move` has this body. */
void submit_code(const char *path, const char *body);

/* An entrant's row in the marks sheet of the latest run. */
json_t *row_of(const char *name);

/* The same in short: "16 mine.c util.c | test.c" for its total, the files that played and those
 * left out, or "rejected: REASON". */
const char *verdict_on(const char *name);

/* One that goes east, at most so many steps. */
void submit_walker(const char *path, int steps);

#define EXPECT_VERDICT(name, expected)                                                             \
    do {                                                                                           \
        const char *verdict = verdict_on(name);                                                    \
        cr_expect_str_eq(verdict, expected, "%s: %s", name, verdict);                              \
    } while (0)
