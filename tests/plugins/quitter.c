/* Stops at once, so that a match costs only what the arena spends on it. */
#include "tests/plugins/plugin.h"

static desc_move stop(void *state, const desc_view *view) {
    (void)state;
    (void)view;
    return DESC_STOP;
}

PLUGIN(.move = stop);
