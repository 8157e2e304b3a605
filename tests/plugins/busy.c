/* Thinks for `milliseconds` of CPU time and prints `lines` lines, asks for `megabytes` that it
 * can do without, and then goes east. It stops at once if cpu_left_us moves in coarse steps. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/plugins/plugin.h"

static void *volatile spare;

static desc_move move(void *state, const desc_view *view) {
    if (view->steps > 0) {
        return go_east(state, view);
    }
    int64_t fine_steps = 0;
    for (int64_t left = view->cpu_left_us(view), before = left;
         view->cpu_limit_us - left < (int64_t)view->params[0] * 1000; before = left) {
        left = view->cpu_left_us(view);
        fine_steps += before > left && before - left <= 100;
    }
    for (int line = 0; line < (int)view->params[1]; line++) {
        printf("%0500d\n", line);
    }
    spare = malloc(((size_t)view->params[2] << 20) + 1);
    return fine_steps >= (int64_t)view->params[0] * 5 ? go_east(state, view) : DESC_STOP;
}

static const desc_param params[] = {INTEGER_PARAM("milliseconds", 0, 10000),
                                    INTEGER_PARAM("lines", 0, 10000),
                                    INTEGER_PARAM("megabytes", 0, 1000)};
PLUGIN(.move = move, WITH_PARAMS(params));
