/* Steps east and back until the step limit. */
#include "tests/plugins/plugin.h"

static desc_move pace(void *state, const desc_view *view) {
    (void)state;
    return view->steps % 2 ? desc_move_of(DESC_HEAD_B, DESC_WEST)
                           : desc_move_of(DESC_HEAD_A, DESC_EAST);
}

PLUGIN(.move = pace);
