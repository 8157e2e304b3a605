/* One parameter switches the others off: with one choice it takes the nearest spam, whatever the
 * weights. Most weights do worse than that, and the right ones do better. */
#include "tests/bench/tune/tunable.h"

enum { CHOICES, SWITCH, CROWD, OPEN, BODY, CENTRE };

static const desc_param params[] = {
    WHOLE("choices", 3, 1, 6), REAL("switch", 2, -5, 5), REAL("crowd", -1, -4, 4),
    REAL("open", -1, -4, 4),   REAL("body", 1, -4, 4),   REAL("centre", 0.5, -2, 2),
};

static double cost(player *self, const desc_view *view, desc_pos spam) {
    const double *weights = view->params;
    return desc_paths_distance(self->paths, spam) +
           weights[SWITCH] * is_switch(view, desc_paths_moves(self->paths, spam)[0]) +
           weights[CROWD] * within(view, spam, 1, DESC_SPAM) +
           weights[OPEN] * (4 - neighbours(view, spam, DESC_WALL)) +
           weights[BODY] * neighbours(view, spam, DESC_BODY) +
           weights[CENTRE] * off_centre(view, spam);
}

static const desc_move *choose(player *self, const desc_view *view) {
    return cheapest(self, view, view->params[CHOICES], INFINITY, cost);
}

static desc_move move(void *state, const desc_view *view) {
    return follow(state, view, choose);
}

PLUGIN(.start = start, .move = move, .finish = finish, WITH_PARAMS(params));
