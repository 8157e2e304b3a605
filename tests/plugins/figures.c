/* Prints [DATA] lines, good and bad, with a flood before and after them if it is asked to. */
#include <stdio.h>

#include "tests/plugins/plugin.h"

static const desc_param params[] = {INTEGER_PARAM("flood", 0, 100000),
                                    INTEGER_PARAM("names", 0, 1000)};

static void flood(int lines) {
    for (int i = 0; i < lines; i++) {
        printf("[DATA] count = %d\n", i + 1);
    }
}

static desc_move move(void *state, const desc_view *view) {
    const double *values = view->params;
    if (view->steps == 0) {
        flood((int)values[0]);
        printf("[DATA] food = %d\n", (int)view->spam_left);
        printf("[DATA] rate = 1\n  [DATA]rate=-2.5e-1 \r\n");
        printf("[DATA] big = 9007199254740993\n[DATA] score = 7\n[DATA] @SUM(A1),\033 = 1\n");
        printf("[DATA] word = many\n[DATA] none = nan\n[DATA] = 3\nsaid [DATA] aside = 1\n");
        for (int i = 0; i < (int)values[1]; i++) {
            printf("[DATA] name%d = 1\n", i);
        }
        flood((int)values[0]);
    }
    return go_east(state, view);
}

PLUGIN(.move = move, WITH_PARAMS(params));
