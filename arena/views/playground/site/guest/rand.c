/* rand and random with the sequences of the GNU C library, so that a strategy which uses them makes
 * the moves that it makes in the arena. That is an additive generator with lags of 3 and 31. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { SHORT_LAG = 3, LONG_LAG = 31, DISCARDED = 10 * LONG_LAG };

static uint32_t history[LONG_LAG];
static int oldest;
static bool is_seeded;

static uint32_t draw(void) {
    uint32_t sum = history[(oldest + SHORT_LAG) % LONG_LAG] += history[oldest];
    oldest = (oldest + 1) % LONG_LAG;
    return sum >> 1;
}

static void start_from(uint32_t seed) {
    history[0] = seed ? seed : 1;
    for (int i = 1; i < LONG_LAG; i++) {
        int64_t next = (int64_t)(int32_t)history[i - 1] * 16807 % INT32_MAX;
        history[i] = (uint32_t)(next < 0 ? next + INT32_MAX : next);
    }
    oldest = 0;
    is_seeded = true;
    for (int i = 0; i < DISCARDED; i++) {
        draw();
    }
}

static int next_number(void) {
    if (!is_seeded) {
        start_from(1);
    }
    return (int)draw();
}

/* They are weak, since a strategy may have its own. */
__attribute__((weak)) void srand(unsigned seed) {
    start_from(seed);
}

__attribute__((weak)) void srandom(unsigned seed) {
    start_from(seed);
}

__attribute__((weak)) int rand(void) {
    return next_number();
}

__attribute__((weak)) long random(void) {
    return next_number();
}
