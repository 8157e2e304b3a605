#include "arena/match/worker/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include <desc-private/interpreter.h>

#include "arena/base/clock.h"
#include "arena/match/sandbox/landlock.h"

void require(bool ok, const char *step) {
    if (!ok) {
        worker_report report = {.failure = errno ? errno : EIO};
        snprintf(report.failed_step, sizeof report.failed_step, "%s", step);
        _exit(write(CONTROL_FD, &report, sizeof report) > 0 ? 1 : 2);
    }
}

/* For good, and never above what the user's own limit allows. */
static void lower_limit(const confinement *self, int resource, rlim_t value) {
    value = MIN(value, self->hard_limits[resource]);
    require(setrlimit(resource, &(struct rlimit){value, value}) == 0, "setrlimit");
}

static void measure_worker(confinement *self) {
    char pages[64] = "";
    int file = open("/proc/self/statm", O_RDONLY);
    require(file >= 0 && read(file, pages, sizeof pages - 1) > 0, "reading /proc");
    close(file);
    char *next = pages;
    self->own_bytes = strtoll(next, &next, 10) * sysconf(_SC_PAGESIZE);
    if (self->setup.kind != WORKER_NATIVE) {
        self->interpreter_bytes = strtoll(next, NULL, 10) * sysconf(_SC_PAGESIZE);
    }
}

static void install_filter(const call_filter *filter) {
    if (filter->length == 0) {
        return;
    }
    pid_t own = getpid();
    struct sock_filter code[FILTER_MAX_LENGTH]; /* writing to the original would copy its page */
    for (size_t i = 0; i < filter->length; i++) {
        code[i] = filter->code[i];
        if (code[i].k == FILTER_OWN_PID) {
            code[i].k = (uint32_t)own;
        }
    }
    struct sock_fprog program = {filter->length, code};
    require(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0, "seccomp");
}

/* So that a match is as powerless under root as under any other user. */
static void drop_capabilities(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    require(syscall(SYS_capset, &header, none) == 0, "capset");
}

/* What a plugin that tries to stop itself does instead. */
static void sleep_for_good(int signal_number) {
    (void)signal_number;
    for (;;) {
        pause();
    }
}

void confine_worker(confinement *self) {
    char name[16] = ""; /* not getpid(): /proc may belong to another namespace */
    require(readlink("/proc/self", name, sizeof name - 1) > 0, "reading /proc");
    snprintf(self->plugin_path, sizeof self->plugin_path, "/proc/%s/fd/%d", name, PLUGIN_FD);
    self->worker = getpid();
    measure_worker(self);
    for (int resource = 0; resource < RLIM_NLIMITS; resource++) {
        struct rlimit limit;
        require(getrlimit(resource, &limit) == 0, "getrlimit");
        self->hard_limits[resource] = limit.rlim_max;
    }

    require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0, "prctl");
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "prctl");
    lower_limit(self, RLIMIT_STACK, MATCH_STACK_BYTES);
    lower_limit(self, RLIMIT_CORE, 1); /* unlike 0, this also stops a core being piped out */
    if (self->setup.landlock) {
        require(landlock_enforce(LANDLOCK_FD), "Landlock");
    }
    close(LANDLOCK_FD);
    if (self->setup.inherited.length > 0) {
        drop_capabilities();
        signal(SIGSYS, sleep_for_good);
        install_filter(&self->setup.self_stop);
        install_filter(&self->setup.inherited);
    }
}

/* The filter keeps the timer from being changed. A timer on the process's clock makes clock() move
 * in ticks, so it is used only if there can be threads. */
static void signal_at_cpu(const confinement *self, int signal_number, int64_t us,
                          int64_t then_every_us) {
    clockid_t clock =
        self->setup.before_load.length ? CLOCK_THREAD_CPUTIME_ID : CLOCK_PROCESS_CPUTIME_ID;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = signal_number};
    struct itimerspec when = {.it_value = timespec_of_us(us),
                              .it_interval = timespec_of_us(then_every_us)};
    timer_t timer;
    require(timer_create(clock, &event, &timer) == 0 &&
                timer_settime(timer, TIMER_ABSTIME, &when, NULL) == 0,
            "setting a timer");
}

/* SIGKILL cannot be blocked or caught. Timers fire on the scheduler's ticks, which may be 10 ms
 * apart, so the stack is asked for from two ticks before. */
static void limit_cpu(const confinement *self, int64_t us) {
    signal_at_cpu(self, SIGKILL, us, 0);
    if (self->setup.kind != WORKER_NATIVE) {
        signal_at_cpu(self, DESC_STACK_SIGNAL, MAX(us - 20LL * US_PER_MS, us / 2), US_PER_MS);
    }
}

static rlim_t address_space_for(const confinement *self, const worker_order *order) {
    return (rlim_t)(self->own_bytes + order->memory_bytes) + order->sheet_size;
}

uint32_t confinement_low_limits(const confinement *self, const worker_order *order) {
    const rlim_t needed[] = {[RLIMIT_CPU] = (rlim_t)order->cpu_us / US_PER_SECOND + 1,
                             [RLIMIT_FSIZE] = RLIM_INFINITY,
                             [RLIMIT_DATA] = (rlim_t)(self->own_bytes + order->memory_bytes),
                             [RLIMIT_STACK] = MATCH_STACK_BYTES,
                             [RLIMIT_AS] = address_space_for(self, order)};
    uint32_t low = 0;
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++) {
        low |= (uint32_t)(self->hard_limits[i] < needed[i]) << i;
    }
    return low;
}

void confine_match(confinement *self, const worker_order *order) {
    /* If the worker died before the first call took effect, the second shows it. */
    require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == self->worker, "prctl");
    limit_cpu(self, order->cpu_us);
    if (!self->setup.sanitized) {
        lower_limit(self, RLIMIT_AS, address_space_for(self, order));
    }
    install_filter(&self->setup.before_load);
    close(PLUGIN_FD);
    close(SHEET_FD);
    close(CONTROL_FD);
}

void confine_loaded_match(confinement *self) {
    install_filter(&self->setup.after_load);
}
