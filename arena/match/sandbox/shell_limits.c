#include "arena/match/sandbox/shell_limits.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "arena/base/clock.h"
#include "arena/base/memory.h"
#include "arena/base/status.h"
#include "arena/base/value.h"
#include "arena/match/protocol/messages.h"

/* A worker takes up to six descriptors, and one more while it starts; a compiler takes four. The
 * spare ones are for the database, the sandbox and the numbers that a spawn moves descriptors
 * through. */
enum { DESCRIPTORS_PER_WORKER = 7, SPARE_DESCRIPTORS = 12 };

int64_t shell_hard_limit(int resource) {
    struct rlimit limit = {0};
    getrlimit(resource, &limit);
    return (int64_t)MIN(limit.rlim_max, (rlim_t)INT64_MAX);
}

limit_words shell_limit_words(int resource) {
    static const char flags[] = {[RLIMIT_CPU] = 't',   [RLIMIT_FSIZE] = 'f',  [RLIMIT_DATA] = 'd',
                                 [RLIMIT_STACK] = 's', [RLIMIT_NOFILE] = 'n', [RLIMIT_AS] = 'v'};
    int64_t most = shell_hard_limit(resource);
    value_text value = format_memory(most);
    if (resource == RLIMIT_CPU || resource == RLIMIT_NOFILE) {
        snprintf(value.text, sizeof value.text, "%" PRId64 "%s", most,
                 resource == RLIMIT_CPU ? "s" : "");
    }
    limit_words words;
    snprintf(words.text, sizeof words.text, "the shell's hard limit of %s (`ulimit -%c`)",
             value.text, flags[resource]);
    return words;
}

limit_words shell_limit_or_error(int cause) {
    static const int causes[][2] = {
        {EFBIG, RLIMIT_FSIZE}, {EMFILE, RLIMIT_NOFILE}, {ENOMEM, RLIMIT_AS}, {ENOMEM, RLIMIT_DATA}};
    limit_words words;
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (cause == causes[i][0] && shell_hard_limit(causes[i][1]) < INT64_MAX) {
            snprintf(words.text, sizeof words.text, "%.100s is too low",
                     shell_limit_words(causes[i][1]).text);
            return words;
        }
    }
    snprintf(words.text, sizeof words.text, "%s", strerror(cause));
    return words;
}

static void on_cpu_used_up(int signal_number) {
    static const char message[] =
        "\ndesc: the arena itself has used up the shell's hard limit on CPU time (`ulimit -t`); "
        "the same command goes on from the matches that were stored\n";
    (void)signal_number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(STATUS_ERROR);
}

/* At the hard limit the kernel sends SIGKILL, which would leave no word of the cause. */
static void exit_before_cpu_limit(int64_t seconds) {
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGXCPU};
    struct itimerspec when = {.it_value = timespec_of_us(seconds * (US_PER_SECOND / 10 * 9))};
    timer_t timer;
    signal(SIGXCPU, on_cpu_used_up);
    if (timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0) {
        timer_settime(timer, TIMER_ABSTIME, &when, NULL);
    }
}

static void raise_soft_limit(int resource, rlim_t wanted) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur < wanted) {
        limit.rlim_cur = MIN(wanted, limit.rlim_max);
        setrlimit(resource, &limit);
    }
}

void shell_limits_raise(void) {
    static const int resources[] = {RLIMIT_AS, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_NOFILE,
                                    RLIMIT_CPU};
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        raise_soft_limit(resources[i], RLIM_INFINITY);
    }
    raise_soft_limit(RLIMIT_STACK, MATCH_STACK_BYTES);
    if (shell_hard_limit(RLIMIT_CPU) < INT32_MAX) {
        exit_before_cpu_limit(shell_hard_limit(RLIMIT_CPU));
    }
}

int shell_limits_workers(int wanted) {
    int needed = SPARE_DESCRIPTORS + wanted * DESCRIPTORS_PER_WORKER;
    int unused = 0;
    for (long file = 0, end = sysconf(_SC_OPEN_MAX); file < end && unused < needed; file++) {
        unused += fcntl((int)file, F_GETFD) < 0;
    }
    return MAX((unused - SPARE_DESCRIPTORS) / DESCRIPTORS_PER_WORKER, 1);
}
