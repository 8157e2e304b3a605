/* This is forked from a program with threads, so it neither allocates nor takes a lock. */
#include "arena/inputs/compile/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "arena/base/clock.h"
#include "arena/base/path.h"
#include "arena/inputs/compile/activity.h"
#include "arena/match/sandbox/landlock.h"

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

void keeper_run(const job *work, keeper_orders orders) {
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
