/* Goes east, and furthest at depth = 7 and weight = 300. It crashes from depth = `crash` on. */
#include <math.h>
#include <stdlib.h>

#include "tests/plugins/plugin.h"

enum { DEPTH, WEIGHT, IDLE, CRASH };

static const desc_param params[] = {
    INTEGER_PARAM("depth", 2, 20),
    {sizeof(desc_param), 0, "weight", "", .fallback = 1, .min = 0.001, .max = INFINITY},
    {sizeof(desc_param), 0, "idle", "", .fallback = 0.5, .min = 0, .max = 1},
    INTEGER_PARAM("crash", 15, 99),
};

static desc_move move(void *state, const desc_view *view) {
    const double *values = view->params;
    double steps = 45 - 2 * fabs(values[DEPTH] - 7) - 4 * fabs(log10(values[WEIGHT] / 300));
    if ((double)view->steps < steps) {
        return go_east(state, view);
    }
    if (values[DEPTH] >= values[CRASH]) {
        abort();
    }
    return DESC_STOP;
}

PLUGIN(.move = move, WITH_PARAMS(params));
