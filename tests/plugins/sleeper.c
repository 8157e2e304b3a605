/* Never makes its first move. */
#include <unistd.h>

#include "tests/plugins/plugin.h"

static desc_move sleep_on_it(void *state, const desc_view *view) {
    pause();
    return go_east(state, view);
}

PLUGIN(.move = sleep_on_it);
