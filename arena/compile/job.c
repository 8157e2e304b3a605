#include "arena/compile/job.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arena/base/clock.h"
#include "arena/base/interrupt.h"
#include "arena/base/path.h"
#include "arena/match/sandbox/landlock.h"
#include "arena/match/sandbox/shell_limits.h"

/* ---- What the compiler's processes are doing, from /proc, with no allocation or lock ---- */

typedef struct tree_activity {
    int64_t cpu_us; /* with that of children that have ended */
    bool is_asleep; /* none of them runs, is stopped, or waits for a core or a disk */
} tree_activity;

/* Fields of /proc/PID/stat: the state, and the four CPU times. */
enum { STATE_FIELD = 3, FIRST_TIME_FIELD = 14, LAST_TIME_FIELD = 17 };

typedef struct proc_text {
    char text[512];
} proc_text;

/* Empty if the process is gone. */
static proc_text read_proc(const char *path) {
    proc_text contents = {""};
    int file = open(path, O_RDONLY);
    if (file >= 0) {
        ssize_t size = read(file, contents.text, sizeof contents.text - 1);
        contents.text[size > 0 ? size : 0] = '\0';
        close(file);
    }
    return contents;
}

static void add_tree(long pid, tree_activity *sum) {
    char path[80];
    snprintf(path, sizeof path, "/proc/%ld/stat", pid);
    proc_text status = read_proc(path);
    const char *at = strrchr(status.text, ')');
    for (int field = STATE_FIELD; at && field <= LAST_TIME_FIELD && (at = strchr(at, ' '));
         field++) {
        at++;
        if (field == STATE_FIELD) {
            sum->is_asleep &= *at == 'S' || *at == 'Z';
        } else if (field >= FIRST_TIME_FIELD) {
            sum->cpu_us += strtol(at, NULL, 10) * US_PER_SECOND / sysconf(_SC_CLK_TCK);
        }
    }
    snprintf(path, sizeof path, "/proc/%ld/task/%ld/children", pid, pid);
    proc_text children = read_proc(path);
    char *next = children.text;
    for (long child; (child = strtol(next, &next, 10)) > 0;) {
        add_tree(child, sum);
    }
}

static tree_activity tree_activity_of(pid_t root) {
    tree_activity sum = {.is_asleep = true};
    add_tree(root, &sum);
    return sum;
}

/* ---- In the keeper ---- */

/* What the keeper needs besides the job. It takes over the descriptors. */
typedef struct keeper_orders {
    pid_t arena;
    char *scratch; /* a template for mkdtemp */
    int said, product, report;
} keeper_orders;

typedef enum keeper_step { STEP_NONE, STEP_SCRATCH, STEP_CONFINE, STEP_START } keeper_step;

/* Written to `report` once nothing of the job is left. */
typedef struct keeper_report {
    job_ending ending;
    keeper_step failed_step;
    int error_number;
} keeper_report;

enum { PRODUCT_FD = 3, REPORT_FD, FIRST_FREE_FD };
enum { TICK_US = 100 * US_PER_MS };

static void send_report(keeper_report report) {
    while (write(REPORT_FD, &report, sizeof report) < 0 && errno == EINTR) {
    }
}

static keeper_report failure_at(keeper_step step) {
    return (keeper_report){.failed_step = step, .error_number = errno};
}

/* Holding on to the arena's other descriptors would keep its pipes from ending. */
static void arrange_descriptors(const keeper_orders *orders) {
    int wanted[FIRST_FREE_FD] = {open("/dev/null", O_RDONLY), orders->said, orders->said,
                                 orders->product, orders->report};
    for (int i = 0; i < FIRST_FREE_FD; i++) {
        wanted[i] = fcntl(wanted[i], F_DUPFD, FIRST_FREE_FD);
    }
    for (int i = 0; i < FIRST_FREE_FD; i++) {
        dup3(wanted[i], i, i > STDERR_FILENO ? O_CLOEXEC : 0);
    }
    closefrom(FIRST_FREE_FD);
}

static bool write_source(const source_file *file) {
    char folder[PATH_MAX];
    for (size_t i = 0; file->name[i] && i < sizeof folder; i++) {
        folder[i] = '\0';
        if (file->name[i] == '/') {
            mkdir(folder, 0700);
        }
        folder[i] = file->name[i];
    }
    int out = open(file->name, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (out < 0) {
        return false;
    }
    errno = ENOSPC; /* the cause of a short write */
    bool ok = write(out, file->text.data, file->text.size) == (ssize_t)file->text.size;
    return close(out) == 0 && ok;
}

/* Made by the keeper, which outlives the compiler and so can hold the granted files open. */
static int make_rules(const string_list *readable) {
    int rules = landlock_create();
    for (size_t i = 0; i < readable->count; i++) {
        landlock_allow(rules, readable->items[i], GRANT_RUN);
    }
    landlock_allow(rules, "/dev/null", GRANT_ALL);
    landlock_allow(rules, ".", GRANT_ALL);
    return rules;
}

/* The hard limit is only ever lowered. */
static void set_limit(int resource, rlim_t soft, rlim_t hard) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_max = hard < limit.rlim_max ? hard : limit.rlim_max;
    limit.rlim_cur = soft < limit.rlim_max ? soft : limit.rlim_max;
    setrlimit(resource, &limit);
}

/* A report from here comes before the keeper's own, and so is the one that the arena reads. */
static _Noreturn void become_compiler(const job *work, int rules) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (work->readable && !landlock_enforce(rules)) {
        send_report(failure_at(STEP_CONFINE));
        _exit(EXIT_FAILURE);
    }
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    set_limit(RLIMIT_CORE, 0, 0);
    set_limit(RLIMIT_CPU, work->limits.cpu_seconds, work->limits.cpu_seconds + 1);
    set_limit(RLIMIT_FSIZE, work->limits.file_bytes, work->limits.file_bytes);
    set_limit(RLIMIT_AS, work->limits.memory_bytes, work->limits.memory_bytes);
    execve(work->words[0], work->words, work->environment);
    send_report(failure_at(STEP_START));
    _exit(EXIT_FAILURE);
}

/* Leaves the compiler unreaped, so that its number still stands for its group. */
static job_ending await_compiler(pid_t compiler, int64_t wall_us) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    /* Counted in ticks, so that a pause of the whole machine is only one. */
    struct timespec tick = timespec_of_us(TICK_US);
    for (int64_t asleep_us = 0, cpu_us = 0; asleep_us + cpu_us < wall_us;) {
        if (sigtimedwait(&awaited, NULL, &tick) == SIGTERM) {
            return JOB_KILLED;
        }
        siginfo_t end = {0};
        if (waitid(P_PID, (id_t)compiler, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && end.si_pid) {
            return end.si_code != CLD_EXITED ? JOB_KILLED
                   : end.si_status == 0      ? JOB_SUCCEEDED
                                             : JOB_FAILED;
        }
        tree_activity now = tree_activity_of(compiler);
        asleep_us += now.is_asleep ? TICK_US : 0;
        cpu_us = now.cpu_us;
    }
    return JOB_TIMED_OUT;
}

static bool hand_over_product(void) {
    int product = open(JOB_PRODUCT, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    ssize_t sent = 0;
    while (product >= 0 && (sent = sendfile(PRODUCT_FD, product, NULL, 16 * DESC_MIB)) > 0) {
    }
    return sent == 0;
}

static keeper_report work_in(const char *scratch, const job *work) {
    bool ready = chdir(scratch) == 0;
    for (size_t i = 0; ready && i < work->file_count; i++) {
        ready = work->files[i].is_outside || write_source(&work->files[i]);
    }
    if (!ready) {
        return failure_at(STEP_SCRATCH);
    }
    int rules = work->readable ? make_rules(work->readable) : -1;
    pid_t compiler = fork();
    if (compiler < 0) {
        return failure_at(STEP_START);
    }
    if (compiler == 0) {
        become_compiler(work, rules);
    }
    setpgid(compiler, compiler); /* whichever of the two runs first */
    job_ending ending = await_compiler(compiler, work->limits.wall_us);
    kill(-compiler, SIGKILL);
    while (waitpid(-compiler, NULL, 0) > 0) {
    }
    return ending != JOB_SUCCEEDED || hand_over_product() ? (keeper_report){.ending = ending}
                                                          : failure_at(STEP_SCRATCH);
}

/* For a child just forked with all signals blocked. SIGTERM ends the job early. */
static void keeper_run(const job *work, keeper_orders orders) {
    /* Out of reach of a signal to the arena's whole group. */
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    /* The driver's children become ours when it dies, so that we can wait until they are gone. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
    umask(077);
    arrange_descriptors(&orders);
    if (getppid() != orders.arena) {
        _exit(EXIT_FAILURE);
    }
    if (!mkdtemp(orders.scratch)) {
        send_report(failure_at(STEP_SCRATCH));
        _exit(EXIT_FAILURE);
    }
    keeper_report report = work_in(orders.scratch, work);
    tree_remove(AT_FDCWD, orders.scratch);
    send_report(report);
    _exit(EXIT_SUCCESS);
}

/* ---- In the arena ---- */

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
