/* Compiling submissions that lie in the test's scratch folder. */
#pragma once

#include "arena/compile/compile.h"
#include "tests/support/process.h"

/* A suite's `.init`: works in the scratch folder, with the cache and $TMPDIR inside it. */
void enter_scratch(void);

/* Skips the test on a kernel without it. */
void need_landlock(void);

/* Writes `before`, and then a function `answer` that returns `value`. */
void write_entrant(const char *path, const char *before, const char *value);

/* The result lasts until the test ends. A failure of the arena fails the test. */
compiled compile_as(compile_request request);
#define COMPILE(...) compile_as((compile_request){.path = __VA_ARGS__})

/* Loads the plugin and calls its `answer`. */
int answer_of(compiled result);

/* The entrant must be rejected, with `part` in the why. */
void expect_rejected(compiled result, const char *part);
