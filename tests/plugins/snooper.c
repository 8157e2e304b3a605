/* Leaves a word all over its shared log, having first looked for the last match's word in all the
 * memory that it can write to. It goes east only if it found none. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "tests/plugins/plugin.h"

/* Put together at run time, so that the search does not find the plugin's own copy. */
static bool is_word(const volatile char *at) {
    return at[0] == 'Q' && at[1] == 'z' && at[2] == '#' && at[3] == 'k' && at[4] == 'Q' &&
           at[5] == '~';
}

static void write_word(volatile char *at) {
    at[0] = at[4] = 'Q';
    at[1] = 'z';
    at[2] = '#';
    at[3] = 'k';
    at[5] = '~';
}

/* Reading its own map needs `sandbox = off`; the wiping that is tested is the same either way. */
static void *start(const desc_view *view) {
    (void)view;
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[512];
    char *log = NULL;
    char *log_end = NULL;
    bool found = false;
    while (maps && fgets(line, sizeof line, maps)) {
        char *from;
        char *to;
        if (strstr(line, " rw") && sscanf(line, "%p-%p", (void **)&from, (void **)&to) == 2) {
            for (const char *at = from; at + 6 < to; at++) {
                found |= is_word(at);
            }
            log = strstr(line, "desc-sheet") ? from : log;
            log_end = log == from ? to : log_end;
        }
    }
    for (char *at = log; log && at + 4096 <= log_end; at += 4096) {
        write_word(at + 4000);
    }
    return found ? NULL : log;
}

static desc_move move(void *state, const desc_view *view) {
    return state ? go_east(state, view) : DESC_STOP;
}

PLUGIN(.move = move, .start = start);
