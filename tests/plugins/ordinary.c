/* Uses the C library as ordinary programs do, and goes east only if all of it worked. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tests/plugins/plugin.h"

enum { COUNT = 100000 };

static _Thread_local int matches_started;

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void *start(const desc_view *view) {
    int *numbers = calloc(COUNT, sizeof *numbers);
    int *more = realloc(numbers, (size_t)8 * COUNT * sizeof *numbers);
    if (!more) {
        abort();
    }
    for (int i = 0; i < COUNT; i++) {
        more[i] = COUNT - i;
    }
    qsort(more, COUNT, sizeof *more, ascending);
    time_t now = time(NULL);
    bool worked = more[0] == 1 && ++matches_started == 1 && clock() >= 0 && localtime(&now) &&
                  fabs(pow(view->cols, 0.5) - sqrt(view->cols)) < 1e-9 && getchar() == EOF &&
                  printf("%.2f\n", 0.5) == 5;
    free(more);
    return worked ? &matches_started : NULL;
}

static desc_move move(void *state, const desc_view *view) {
    return state ? go_east(state, view) : DESC_STOP;
}

PLUGIN(.move = move, .start = start);
