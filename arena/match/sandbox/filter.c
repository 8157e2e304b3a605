#include "arena/match/sandbox/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "arena/base/memory.h"
#include "arena/match/sandbox/shell_limits.h"

#define DENY SCMP_ACT_ERRNO(EPERM)

/* Calls that can touch nothing outside the process, or only its three descriptors. */
static const char *const harmless[] = {
    /* memory */
    "brk", "mmap", "mprotect", "mremap", "munmap", "futex",
    /* output, and reading the libraries */
    "close", "fstat", "lseek", "pread64", "read", "readv", "write", "writev",
    /* its own signals */
    "alarm", "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "setitimer", "sigaltstack",
    /* time, and sleeping, which the wall clock catches */
    "clock_getres", "clock_gettime", "clock_nanosleep", "getrusage", "gettimeofday", "nanosleep",
    "pause", "poll", "ppoll", "pselect6", "restart_syscall", "rt_sigsuspend", "sched_yield",
    "select", "time", "times",
    /* facts; qsort picks its method by sysinfo, without checking for failure */
    "getpid", "getrandom", "getrlimit", "gettid", "sysinfo",
    /* the end */
    "exit", "exit_group"};

bool filter_is_supported(void) {
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, NULL) < 0 && errno == EFAULT;
}

/* Only the worker needs these. In a match process, which has no socket and no child, they do
 * nothing. */
static const char *const useless_to_match[] = {"dup2",    "dup3",   "getppid", "pwrite64",
                                               "recvmsg", "sendto", "wait4"};

/* The worker needs these, and a match process gives them up. */
static const char *const worker_only[] = {"clone", "prctl", "timer_create", "timer_settime"};

/* A match process keeps these for itself alone, as abort and raise need. */
static const char *const signalling[] = {"kill", "tgkill"};

static int add_all(scmp_filter_ctx rules, uint32_t action, const char *const *calls, size_t count) {
    int failed = 0;
    for (size_t i = 0; i < count; i++) {
        failed |= seccomp_rule_add(rules, action, seccomp_syscall_resolve_name(calls[i]), 0);
    }
    return failed;
}

static int allow_if(scmp_filter_ctx rules, int call, struct scmp_arg_cmp condition) {
    return seccomp_rule_add(rules, SCMP_ACT_ALLOW, call, 1, condition);
}

static int allow_for_worker(scmp_filter_ctx rules) {
    const scmp_datum_t more_than_reading = O_ACCMODE | O_CREAT | O_TRUNC | O_PATH | O_DIRECTORY;
    int failed = seccomp_attr_set(rules, SCMP_FLTATR_ACT_BADARCH, DENY);
    failed |= add_all(rules, SCMP_ACT_ALLOW, harmless, COUNT_OF(harmless));
    failed |= add_all(rules, SCMP_ACT_ALLOW, useless_to_match, COUNT_OF(useless_to_match));
    failed |= add_all(rules, SCMP_ACT_ALLOW, worker_only, COUNT_OF(worker_only));
    failed |= add_all(rules, SCMP_ACT_ALLOW, signalling, COUNT_OF(signalling));
    failed |= allow_if(rules, SCMP_SYS(openat), SCMP_A2(SCMP_CMP_MASKED_EQ, more_than_reading, 0));
    failed |= allow_if(rules, SCMP_SYS(newfstatat), SCMP_A3(SCMP_CMP_EQ, AT_EMPTY_PATH, 0));
    failed |= allow_if(rules, SCMP_SYS(madvise), SCMP_A2(SCMP_CMP_LE, MADV_NOHUGEPAGE, 0));
    /* Without capabilities its own limits can only be lowered, and a plain filter only denies more.
     */
    failed |= allow_if(rules, SCMP_SYS(prlimit64), SCMP_A0(SCMP_CMP_EQ, 0, 0));
    return failed | allow_if(rules, SCMP_SYS(seccomp), SCMP_A1(SCMP_CMP_EQ, 0, 0));
}

/* Python finds its modules by listing folders, which Landlock limits as it does reading, and by
 * asking after paths, which any plugin can do. The rest only tell a process of itself. */
static int allow_for_interpreter(scmp_filter_ctx rules) {
    static const char *const asking[] = {"getdents64", "newfstatat", "getcwd", "uname",
                                         "getuid",     "geteuid",    "getgid", "getegid"};
    const scmp_datum_t more_than_listing = O_ACCMODE | O_CREAT | O_TRUNC | O_PATH;
    int failed = add_all(rules, SCMP_ACT_ALLOW, asking, COUNT_OF(asking));
    failed |= allow_if(rules, SCMP_SYS(openat), SCMP_A2(SCMP_CMP_MASKED_EQ, more_than_listing, 0));
    failed |= allow_if(rules, SCMP_SYS(fcntl), SCMP_A1(SCMP_CMP_EQ, F_GETFD, 0));
    return failed | allow_for_worker(rules);
}

static int deny_to_match(scmp_filter_ctx rules) {
    int failed = add_all(rules, DENY, worker_only, COUNT_OF(worker_only));
    for (size_t i = 0; i < COUNT_OF(signalling); i++) {
        failed |= seccomp_rule_add(rules, DENY, seccomp_syscall_resolve_name(signalling[i]), 1,
                                   SCMP_A0(SCMP_CMP_NE, FILTER_OWN_PID, 0));
    }
    return failed;
}

/* So a match that is stopped was stopped from outside, and that time is not the plugin's. */
static int trap_self_stop(scmp_filter_ctx rules) {
    static const int stopping[] = {SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU};
    int failed = seccomp_attr_set(rules, SCMP_FLTATR_ACT_BADARCH, DENY);
    for (size_t i = 0; i < COUNT_OF(stopping); i++) {
        failed |= seccomp_rule_add(rules, SCMP_ACT_TRAP, SCMP_SYS(kill), 1,
                                   SCMP_A1(SCMP_CMP_MASKED_EQ, UINT32_MAX, stopping[i]));
        failed |= seccomp_rule_add(rules, SCMP_ACT_TRAP, SCMP_SYS(tgkill), 1,
                                   SCMP_A2(SCMP_CMP_MASKED_EQ, UINT32_MAX, stopping[i]));
    }
    return failed;
}

static int deny_opening(scmp_filter_ctx rules) {
    return seccomp_rule_add(rules, DENY, SCMP_SYS(openat), 0);
}

/* The worker installs the code itself, so that it need not load libseccomp. */
static bool compile(uint32_t otherwise, int (*add_rules)(scmp_filter_ctx), call_filter *filter) {
    scmp_filter_ctx rules = must(seccomp_init(otherwise));
    int ends[2];
    ssize_t size = 0;
    if (add_rules(rules) == 0 && pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0) {
        if (seccomp_export_bpf(rules, ends[1]) == 0) {
            size = read(ends[0], filter->code, sizeof filter->code);
        }
        close(ends[0]);
        close(ends[1]);
    }
    seccomp_release(rules);
    filter->length = (uint16_t)((size_t)size / sizeof *filter->code);
    return size > 0 && (size_t)size < sizeof filter->code;
}

bool filter_compile(worker_setup *setup, desc_error *error) {
    bool native = setup->kind == WORKER_NATIVE;
    return (compile(DENY, native ? allow_for_worker : allow_for_interpreter, &setup->inherited) &&
            compile(SCMP_ACT_ALLOW, trap_self_stop, &setup->self_stop) &&
            compile(SCMP_ACT_ALLOW, deny_to_match, &setup->before_load) &&
            (setup->landlock || compile(SCMP_ACT_ALLOW, deny_opening, &setup->after_load))) ||
           desc_fail(error, "libseccomp could not build the sandbox's filter: %s",
                     shell_limit_or_error(errno).text);
}
