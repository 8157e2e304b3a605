/* The time limit that every test has. */
#include <stdlib.h>

#include "tests/support/arena.h"

static void hang_with_a_child(const char *pid_file) {
    SHELL("echo $$ >'%s'; exec sleep 3600", pid_file);
}

/* It runs itself in a second runner, and hangs there. */
Test(timeout, a_test_that_hangs_fails_and_leaves_no_process) {
    const char *pid_file = getenv("DESC_TEST_HANG");
    if (pid_file) {
        hang_with_a_child(pid_file);
        return;
    }
    pid_file = scratch_path("child");
    /* On a loaded machine the time may be up before the child has started. */
    for (int seconds = 1; !file_exists(pid_file) || !*file_text(pid_file); seconds *= 2) {
        ran runner = SHELL("env -u BXFI_MAP TMPDIR=\"$PWD\" DESC_TEST_HANG='%s' "
                           "DESC_TEST_TIMEOUT=%d '%s' --filter 'timeout/*'",
                           pid_file, seconds, build_path("tests/desc-tests"));
        cr_assert_neq(runner.status, 0);
        cr_assert(strstr(runner.err, text_of("timed out after %d s", seconds)), "%s", runner.err);
    }
    pid_t child = (pid_t)strtol(file_text(pid_file), NULL, 10);
    AWAIT(process_has_ended(child));
}
