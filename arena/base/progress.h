/* A progress bar with rate and time left, on standard error if that is a terminal. Work that is
 * over within half a second shows none. For use from one thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    const char *unit; /* "matches"; NULL shows a percentage */
    int64_t total;
    int64_t started_us, next_draw_us;
    bool enabled, drawn;
} progress;

progress progress_start(const char *unit, int64_t total);
/* Cheap enough to call for every item. */
void progress_update(progress *bar, int64_t done);
/* Wipes the bar: at the end, or before printing something else. */
void progress_clear(progress *bar);
