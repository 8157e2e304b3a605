#pragma once

#include <stdint.h>
#include <time.h>

enum { US_PER_MS = 1000, US_PER_SECOND = 1000000 };

static inline int64_t clock_read_us(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * US_PER_SECOND + now.tv_nsec / 1000;
}

/* Microseconds since some fixed moment. */
static inline int64_t clock_now_us(void) {
    return clock_read_us(CLOCK_MONOTONIC);
}

static inline struct timespec timespec_of_us(int64_t us) {
    return (struct timespec){.tv_sec = us / US_PER_SECOND, .tv_nsec = us % US_PER_SECOND * 1000};
}
