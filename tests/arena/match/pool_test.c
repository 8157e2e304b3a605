#include <criterion/criterion.h>
#include <unistd.h>

#include "arena/match/pool.h"

enum { JOBS = 2000, LONG_JOB_EVERY = 100, LONG_JOB_US = 5000 };

static bool count_cores(void *context, size_t job, worker_link *link, desc_error *error) {
    (void)link;
    (void)error;
    cpu_set_t cores;
    ((int *)context)[job] = sched_getaffinity(0, sizeof cores, &cores) ? 0 : CPU_COUNT(&cores);
    if (job % LONG_JOB_EVERY == 0) {
        usleep(LONG_JOB_US);
    }
    return true;
}

Test(pool, keeps_to_one_core_only_while_jobs_are_short) {
    int cores[JOBS], pinned = 0;
    desc_error error;
    pool *workers = pool_create(&(sandbox){0}, 1);
    cr_assert(pool_run(workers, &(pool_work){JOBS, cores, count_cores, NULL}, &error));
    pool_free(workers);
    for (size_t job = 0; job < JOBS; job++) {
        pinned += cores[job] == 1;
        cr_expect(job % LONG_JOB_EVERY != 1 || cores[job] == cores[0], "job %zu", job);
    }
    cr_expect_gt(pinned, 0);
}
