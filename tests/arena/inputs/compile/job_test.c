/* A shell stands in for the compiler. */
#include <signal.h>

#include "arena/inputs/compile/job.h"
#include "tests/arena/inputs/compile/entrant.h"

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
    job_result result =
        run_script("mkdir -p a/b; touch a/b/c; sleep 600 & echo $!; wait", US_PER_SECOND);
    cr_expect_eq(result.ending, JOB_TIMED_OUT);
    pid_t child = (pid_t)strtol(result.said.data, NULL, 10);
    cr_expect(child == 0 || kill(child, 0) != 0);
    cr_expect_str_empty(SHELL("ls -A .tmp").out);
}
