/* Small things that the end-to-end tests share. */
#pragma once

#include <unistd.h>

#include "tests/support/process.h"

/* The path of one of tests/plugins, with any ":param=value" parts that follow its name. */
const char *test_plugin(const char *name_and_params);

/* Copies that plugin into the scratch folder, and returns `as`. */
const char *copy_plugin(const char *name, const char *as);

/* Writes line.grid, "..**.*#*", and returns its name. Going east scores 16 after two steps, and 42
 * when it stops at the wall; not moving scores -40. */
const char *line_grid(void);

/* A run's matches without their CPU times, as text to compare. */
const char *timeless_matches(json_t *run);

/* Runs SQL on a database in the scratch folder, and returns the last value that it gave. */
const char *sql_value(const char *database, const char *sql);

/* Skips the test if `desc` has the sanitizers, which cannot start under a memory limit. */
void need_unsanitized_build(void);

/* Polls until `condition` holds; the test fails after a minute. */
#define AWAIT(condition)                                                                           \
    for (int tries = 0; !(condition); tries++) {                                                   \
        cr_assert_lt(tries, 6000, "gave up waiting for %s", #condition);                           \
        usleep(10000);                                                                             \
    }
