/* Takes its randomness from the kernel, not from the view, so no two runs agree. */
#include <sys/random.h>

#include "tests/plugins/plugin.h"

static desc_move wander(void *state, const desc_view *view) {
    (void)state;
    uint8_t draw = 0;
    while (getrandom(&draw, 1, 0) != 1 || !desc_is_legal(view, draw % DESC_MOVE_COUNT)) {
    }
    return view->steps < 60 ? draw % DESC_MOVE_COUNT : DESC_STOP;
}

PLUGIN(.move = wander);
