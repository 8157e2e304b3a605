/* A shell stands in for the compiler. */
#include <errno.h>
#include <signal.h>

#include "arena/compile/job.h"
#include "tests/arena/compile/submission.h"

TestSuite(compiler_job, .init = enter_scratch);

static job_result run_script(const char *script, int64_t wall_us) {
    char *words[] = {"/bin/sh", "-c", (char *)script, NULL};
    char *environment[] = {"PATH=/usr/bin:/bin", NULL};
    job work = {words, environment, .limits = {7, 256 * DESC_MIB, wall_us, DESC_MIB}};
    job_result result;
    desc_error error;
    cr_assert(job_run(&work, &result, &error), "%s", error.message);
    until_test_ends(result.said.data);
    cr_assert_null(result.product.data);
    return result;
}

Test(compiler_job, runs_under_the_limits_and_inherits_nothing) {
    setenv("TOKEN", "secret", 1);
    job_result result = run_script("ulimit -t; ulimit -v; ulimit -f; echo \"$TOKEN\"; ls /dev/fd/",
                                   60 * (int64_t)US_PER_SECOND);
    cr_expect_eq(result.ending, JOB_SUCCEEDED);
    /* In seconds, KiB and blocks of 512 bytes. The fourth descriptor is that of `ls` itself. */
    cr_expect_str_eq(result.said.data, "7\n262144\n2048\n\n0\n1\n2\n3\n");
}

Test(compiler_job, a_timeout_ends_the_compilers_children_and_removes_their_files) {
    /* A busy machine may not get as far as the child in time, and is then given longer. */
    pid_t child = 0;
    for (int64_t wall_us = US_PER_SECOND / 4; child == 0; wall_us *= 2) {
        cr_assert_lt(wall_us, 60 * (int64_t)US_PER_SECOND, "the script never started its child");
        job_result result =
            run_script("mkdir -p a/b && touch a/b/c && { sleep 600 & echo $!; wait; }", wall_us);
        cr_assert_eq(result.ending, JOB_TIMED_OUT);
        child = (pid_t)strtol(result.said.data, NULL, 10);
    }
    cr_expect(kill(child, 0) != 0 && errno == ESRCH);
    cr_expect_str_empty(SHELL("ls -A .tmp").out);
}

Test(compiler_job, a_pause_is_not_charged) {
    /* The helper that ends the pause sleeps meanwhile, for four times the limit. */
    job_result result = run_script(
        "(sleep 2; while kill -CONT $$; do sleep 0.1; done) & kill -STOP $$", US_PER_SECOND / 2);
    cr_expect_eq(result.ending, JOB_SUCCEEDED);
}

Test(compiler_job, work_is_charged) {
    cr_expect_eq(run_script("(while :; do :; done); true", US_PER_SECOND / 4).ending,
                 JOB_TIMED_OUT);
}
