#include "arena/inputs/compile/job.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arena/base/interrupt.h"
#include "arena/base/path.h"
#include "arena/inputs/compile/keeper.h"
#include "arena/match/sandbox/shell_limits.h"

enum { MAX_SAID_BYTES = 256 * 1024, INTERRUPT_POLL_MS = 50 };

static pid_t start_keeper(const job *work, keeper_orders orders) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t keeper = fork();
    if (keeper == 0) {
        keeper_run(work, orders);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return keeper;
}

static bool await_report(pid_t keeper, int pipe, keeper_report *report) {
    while (poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, INTERRUPT_POLL_MS) <= 0) {
        if (interrupted()) {
            kill(keeper, SIGTERM);
        }
    }
    bool complete = read(pipe, report, sizeof *report) == (ssize_t)sizeof *report;
    while (waitpid(keeper, NULL, 0) < 0 && errno == EINTR) {
    }
    return complete;
}

static bool check_report(const job *work, const char *scratch, keeper_report report,
                         desc_error *error) {
    limit_words limit = shell_limit_or_error(report.error_number);
    const char *cause = limit.text;
    switch (report.failed_step) {
    case STEP_SCRATCH:
        return desc_fail(error, "cannot compile in %.*s: %s; set TMPDIR to another folder",
                         (int)(path_name(scratch) - scratch), scratch, cause);
    case STEP_CONFINE:
        return desc_fail(error, "cannot confine the compiler with Landlock: %s", cause);
    case STEP_START:
        return desc_fail(error, "cannot start the compiler %s: %s", work->words[0], cause);
    case STEP_NONE:
        break;
    }
    return true;
}

static bool run_keeper(const job *work, keeper_orders orders, job_ending *ending,
                       desc_error *error) {
    int ends[2];
    if (orders.said < 0 || orders.product < 0 || pipe2(ends, O_CLOEXEC) != 0) {
        return check_report(work, "", (keeper_report){0, STEP_START, errno}, error);
    }
    orders.report = ends[1];
    pid_t keeper = start_keeper(work, orders);
    keeper_report report = {0, STEP_START, errno};
    close(ends[1]);
    bool reported = keeper < 0 || await_report(keeper, ends[0], &report);
    close(ends[0]);
    if (!reported || interrupted()) {
        return desc_fail(error, "compiling was interrupted");
    }
    *ending = report.ending;
    return check_report(work, orders.scratch, report, error);
}

/* Reads a memory file, up to a limit, and closes it. */
static desc_bytes take_contents(int file, size_t limit) {
    struct stat status;
    size_t size = file >= 0 && fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    size = size < limit ? size : limit;
    char *data = allocate(size + 1, 1);
    ssize_t got = 0;
    if (file >= 0) {
        got = pread(file, data, size, 0);
        close(file);
    }
    return (desc_bytes){data, got > 0 ? (size_t)got : 0};
}

bool job_run(const job *work, job_result *result, desc_error *error) {
    keeper_orders orders = {.arena = getpid(),
                            .scratch = temporary_path("desc-compile-XXXXXX"),
                            .said = memfd_create("said", MFD_CLOEXEC),
                            .product = memfd_create("product", MFD_CLOEXEC)};
    *result = (job_result){.ending = JOB_FAILED};
    bool ok = run_keeper(work, orders, &result->ending, error);
    result->said = take_contents(orders.said, MAX_SAID_BYTES);
    result->product = take_contents(orders.product, (size_t)work->limits.file_bytes);
    if (result->product.size == 0) {
        free(result->product.data);
        result->product.data = NULL;
    }
    free(orders.scratch);
    return ok;
}

void job_result_free(job_result *result) {
    free(result->said.data);
    free(result->product.data);
    *result = (job_result){0};
}
