/* Defines the C library's clock functions again, which C++, Rust and Python call too. This file is
 * linked into the worker alone. */
#include "arena/match/worker/virtual_clock.h"

#include <sys/param.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

#include "arena/match/worker/interpose.h"

enum {
    NS_PER_US = 1000,
    NS_PER_MS = 1000000,
    NS_PER_SECOND = 1000000000,
    /* The CPU clock costs a system call, so between these looks at it real time stands in. */
    SYNC_PERIOD_NS = 200 * NS_PER_US,
};

int read_clock(clockid_t which, struct timespec *now) INTERPOSES(clock_gettime);
int read_time_of_day(struct timeval *now, void *zone) INTERPOSES(gettimeofday);
time_t read_seconds(time_t *now) INTERPOSES(time);
int read_c_clock(struct timespec *now, int base) INTERPOSES(timespec_get);
int read_milliseconds(struct timeb *now) INTERPOSES(ftime);
clock_t read_ticks(struct tms *used) INTERPOSES(times);
long call_kernel(long number, long a, long b, long c, long d, long e, long f) INTERPOSES(syscall);
int sleep_on_clock(clockid_t which, int flags, const struct timespec *until, struct timespec *left)
    INTERPOSES(clock_nanosleep);
unsigned set_alarm(unsigned seconds) INTERPOSES(alarm);
useconds_t set_short_alarm(useconds_t first, useconds_t then) INTERPOSES(ualarm);
int set_timer(int which, const struct itimerval *to, struct itimerval *old) INTERPOSES(setitimer);

/* In nanoseconds; `real` and `shown` are by CLOCK_MONOTONIC. */
typedef struct sync_point {
    int64_t real, shown, cpu;
    long sleeps;
} sync_point;

static match_log *current_log;
static sync_point synced;
static int64_t last_shown;
static struct {
    bool is_known;
    int64_t ns;
} offsets[CLOCK_TAI + 1]; /* of each clock from CLOCK_MONOTONIC */

void virtual_clock_start(match_log *log) {
    current_log = log;
}

static int read_system_clock(clockid_t which, struct timespec *now) {
    static __typeof__(clock_gettime) *original;
    original = original ? original : ORIGINAL(clock_gettime);
    return original(which, now);
}

static int64_t ns_of(const struct timespec *time) {
    return time->tv_sec * NS_PER_SECOND + time->tv_nsec;
}

static struct timespec timespec_of(int64_t ns) {
    return (struct timespec){ns / NS_PER_SECOND, ns % NS_PER_SECOND};
}

static int64_t system_ns(clockid_t which) {
    struct timespec now = {0};
    read_system_clock(which, &now);
    return ns_of(&now);
}

static void note_real_time(void) {
    if (current_log) {
        current_log->felt_real_time = true;
    }
}

/* A sleep must be seen to last, so a stretch in which the process blocked passes in real time. */
static void synchronise(int64_t real) {
    struct rusage used = {0};
    getrusage(RUSAGE_SELF, &used);
    sync_point now = {real, real, system_ns(CLOCK_THREAD_CPUTIME_ID), used.ru_nvcsw};
    if (synced.real && now.sleeps == synced.sleeps) {
        now.shown = MAX(synced.shown + MIN(now.cpu - synced.cpu, real - synced.real), last_shown);
    } else if (synced.real) {
        now.shown = synced.shown + real - synced.real;
        note_real_time();
    }
    synced = now;
}

/* Threads, which only a match without the sandbox can start, have no one CPU clock to follow. */
static int64_t shown_ns(void) {
    int64_t real = system_ns(CLOCK_MONOTONIC);
    if (!__libc_single_threaded) {
        note_real_time();
        return synced.shown + real - synced.real;
    }
    if (real - synced.real >= SYNC_PERIOD_NS) {
        synchronise(real);
    }
    return last_shown = synced.shown + real - synced.real;
}

/* How far the clocks that the plugin reads are behind the system's. */
static int64_t lag_ns(void) {
    if (current_log) {
        shown_ns();
    }
    return synced.real - synced.shown;
}

static bool is_virtual(clockid_t which) {
    return current_log && which >= 0 && which <= CLOCK_TAI && which != CLOCK_PROCESS_CPUTIME_ID &&
           which != CLOCK_THREAD_CPUTIME_ID;
}

/* The wait for a core may fall between two readings, so those of a pair must be close together. */
static int64_t offset_of(clockid_t which) {
    int64_t before, time, after;
    do {
        before = system_ns(CLOCK_MONOTONIC);
        time = system_ns(which);
        after = system_ns(CLOCK_MONOTONIC);
    } while (after - before > NS_PER_MS);
    return which == CLOCK_MONOTONIC ? 0 : time - after;
}

int read_clock(clockid_t which, struct timespec *now) {
    if (!is_virtual(which)) {
        return read_system_clock(which, now);
    }
    if (!offsets[which].is_known) {
        if (read_system_clock(which, now) != 0) {
            return -1;
        }
        offsets[which].ns = offset_of(which);
        offsets[which].is_known = true;
    }
    *now = timespec_of(shown_ns() + offsets[which].ns);
    return 0;
}

static struct timespec date_now(void) {
    struct timespec now = {0};
    read_clock(CLOCK_REALTIME, &now);
    return now;
}

int read_time_of_day(struct timeval *now, void *zone) {
    struct timespec date = date_now();
    if (now) {
        *now = (struct timeval){date.tv_sec, date.tv_nsec / NS_PER_US};
    }
    if (zone) {
        *(struct timezone *)zone = (struct timezone){0};
    }
    return 0;
}

/* By the coarse clock, as the library's is. */
time_t read_seconds(time_t *now) {
    struct timespec date = {0};
    read_clock(CLOCK_REALTIME_COARSE, &date);
    if (now) {
        *now = date.tv_sec;
    }
    return date.tv_sec;
}

int read_c_clock(struct timespec *now, int base) {
    if (base != TIME_UTC) {
        return ORIGINAL(timespec_get)(now, base);
    }
    *now = date_now();
    return base;
}

int read_milliseconds(struct timeb *now) {
    struct timespec date = date_now();
    *now =
        (struct timeb){.time = date.tv_sec, .millitm = (unsigned short)(date.tv_nsec / NS_PER_MS)};
    return 0;
}

clock_t read_ticks(struct tms *used) {
    struct timespec now = {0};
    ORIGINAL(times)(used);
    read_clock(CLOCK_MONOTONIC, &now);
    return ns_of(&now) / (NS_PER_SECOND / sysconf(_SC_CLK_TCK));
}

long call_kernel(long number, long a, long b, long c, long d, long e, long f) {
    static __typeof__(syscall) *original;
    original = original ? original : ORIGINAL(syscall);
    if (number == SYS_clock_gettime || number == SYS_gettimeofday) {
        note_real_time();
    }
    return original(number, a, b, c, d, e, f);
}

/* Python sleeps until a time that it has read. */
int sleep_on_clock(clockid_t which, int flags, const struct timespec *until,
                   struct timespec *left) {
    struct timespec real;
    if (flags & TIMER_ABSTIME && is_virtual(which) && until->tv_sec < INT32_MAX * 4LL) {
        real = timespec_of(ns_of(until) + lag_ns());
        until = &real;
    }
    return ORIGINAL(clock_nanosleep)(which, flags, until, left);
}

unsigned set_alarm(unsigned seconds) {
    note_real_time();
    return ORIGINAL(alarm)(seconds);
}

useconds_t set_short_alarm(useconds_t first, useconds_t then) {
    note_real_time();
    return ORIGINAL(ualarm)(first, then);
}

int set_timer(int which, const struct itimerval *to, struct itimerval *old) {
    if (which == ITIMER_REAL) {
        note_real_time();
    }
    return ORIGINAL(setitimer)(which, to, old);
}
