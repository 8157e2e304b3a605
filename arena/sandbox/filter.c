#include "arena/sandbox/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "arena/base/memory.h"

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

static int allow_if(scmp_filter_ctx rules, int call, struct scmp_arg_cmp condition) {
    return seccomp_rule_add(rules, SCMP_ACT_ALLOW, call, 1, condition);
}

static int allow_for_match(scmp_filter_ctx rules) {
    const scmp_datum_t more_than_reading = O_ACCMODE | O_CREAT | O_TRUNC | O_PATH | O_DIRECTORY;
    int failed = 0;
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        failed |=
            seccomp_rule_add(rules, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(harmless[i]), 0);
    }
    /* abort and raise signal the process itself. */
    failed |= allow_if(rules, SCMP_SYS(tgkill), SCMP_A0(SCMP_CMP_EQ, FILTER_OWN_PID));
    failed |= allow_if(rules, SCMP_SYS(kill), SCMP_A0(SCMP_CMP_EQ, FILTER_OWN_PID));
    failed |= allow_if(rules, SCMP_SYS(openat), SCMP_A2(SCMP_CMP_MASKED_EQ, more_than_reading, 0));
    failed |= allow_if(rules, SCMP_SYS(newfstatat), SCMP_A3(SCMP_CMP_EQ, AT_EMPTY_PATH));
    failed |= allow_if(rules, SCMP_SYS(madvise), SCMP_A2(SCMP_CMP_LE, MADV_NOHUGEPAGE));
    /* Its own limits may be read, not set. */
    return failed | seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(prlimit64), 2,
                                     SCMP_A0(SCMP_CMP_EQ, 0), SCMP_A2(SCMP_CMP_EQ, 0));
}

/* Releases the rules. The worker installs the code itself, so that it need not load libseccomp. */
static bool export_code(scmp_filter_ctx rules, int failed, call_filter *filter) {
    int ends[2];
    ssize_t size = 0;
    if (!failed && pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0) {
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
    scmp_filter_ctx first = must(seccomp_init(SCMP_ACT_ERRNO(EPERM)));
    int failed = seccomp_attr_set(first, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(EPERM));
    failed |= allow_for_match(first);
    if (!setup->landlock) { /* a further filter can only take more away */
        failed |= seccomp_rule_add(first, SCMP_ACT_ALLOW, SCMP_SYS(seccomp), 2,
                                   SCMP_A0(SCMP_CMP_EQ, SECCOMP_SET_MODE_FILTER),
                                   SCMP_A1(SCMP_CMP_EQ, 0));
    }
    bool ok = export_code(first, failed, &setup->before_load);
    if (ok && !setup->landlock) {
        scmp_filter_ctx second = must(seccomp_init(SCMP_ACT_ALLOW));
        failed = seccomp_rule_add(second, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(openat), 0);
        ok = export_code(second, failed, &setup->after_load);
    }
    return ok || desc_fail(error, "libseccomp could not build the sandbox's filter");
}
