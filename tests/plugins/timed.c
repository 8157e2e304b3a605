/* Thinks until a wall clock has moved on, and goes east only if it got that much CPU time. */
#include <signal.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

#include "tests/plugins/plugin.h"

enum { MONOTONIC, REALTIME, TIME_OF_DAY, TIMESPEC_GET, TIMES, ALARM, THINKING_MS = 100 };

static volatile sig_atomic_t has_rung;

static void ring(int signal_number) {
    has_rung = signal_number;
}

static double ms_by(int way) {
    struct timespec now = {0};
    struct timeval day;
    switch (way) {
    case TIME_OF_DAY:
        gettimeofday(&day, NULL);
        return (double)day.tv_sec * 1e3 + (double)day.tv_usec / 1e3;
    case TIMES:
        return (double)times(&(struct tms){0}) * 1e3 / (double)sysconf(_SC_CLK_TCK);
    case ALARM:
        return has_rung ? THINKING_MS : 0;
    case TIMESPEC_GET:
        timespec_get(&now, TIME_UTC);
        break;
    default:
        clock_gettime(way == REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC, &now);
    }
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static desc_move think(void *state, const desc_view *view) {
    int way = (int)view->params[0];
    if (view->steps > 0) {
        return go_east(state, view);
    }
    int64_t left_us = view->cpu_left_us(view);
    double end = ms_by(way) + THINKING_MS;
    if (way == ALARM) {
        signal(SIGALRM, ring);
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = THINKING_MS * 4000L}, NULL);
    }
    while (ms_by(way) < end) {
    }
    return left_us - view->cpu_left_us(view) > THINKING_MS * 700L ? go_east(state, view)
                                                                  : DESC_STOP;
}

static const desc_param params[] = {INTEGER_PARAM("way", MONOTONIC, ALARM)};

PLUGIN(.move = think, WITH_PARAMS(params));
