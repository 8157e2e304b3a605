/* Weighs the nearest few spam, with some randomness, and walks all the way to the best. One of its
 * parameters does nothing. */
#include "tests/bench/tune/tunable.h"

enum { CHOICES, REACH, POWER, SWITCH, LONELY, WALLS, BODY, CENTRE, JITTER, UNUSED };

static const desc_param params[] = {
    WHOLE("choices", 3, 1, 12), WHOLE("reach", 12, 1, 100), REAL("power", 1, 0.2, 3),
    REAL("switch", 1, 0, 20),   REAL("lonely", 0, -3, 3),   REAL("walls", 0, -3, 3),
    REAL("body", 0, -3, 3),     REAL("centre", 0, -1, 1),   REAL("jitter", 0.5, 0.001, 10),
    REAL("unused", 0.5, 0, 1),
};

static double cost(player *self, const desc_view *view, desc_pos spam) {
    const double *weights = view->params;
    return pow(desc_paths_distance(self->paths, spam), weights[POWER]) +
           weights[SWITCH] * is_switch(view, desc_paths_moves(self->paths, spam)[0]) +
           weights[LONELY] * neighbours(view, spam, DESC_SPAM) +
           weights[WALLS] * neighbours(view, spam, DESC_WALL) +
           weights[BODY] * neighbours(view, spam, DESC_BODY) +
           weights[CENTRE] * off_centre(view, spam) +
           weights[JITTER] * desc_random_unit(&self->random);
}

static const desc_move *choose(player *self, const desc_view *view) {
    return cheapest(self, view, view->params[CHOICES], view->params[REACH], cost);
}

static desc_move move(void *state, const desc_view *view) {
    return follow(state, view, choose);
}

PLUGIN(.start = start, .move = move, .finish = finish, WITH_PARAMS(params));
