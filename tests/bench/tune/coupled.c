/* Interacting parameters: its features overlap, so the best value of each weight depends on the
 * others, and the good values lie along a narrow, slanting ridge. */
#include "tests/bench/tune/tunable.h"

enum { STEPS, DETOUR, NEAR, AROUND, FREE, WALLS, OUTWARD };

static const desc_param params[] = {
    REAL("steps", 3, -4, 4),   REAL("detour", 0, -4, 4), REAL("near", -2, -4, 4),
    REAL("around", 0, -4, 4),  REAL("free", 1, -4, 4),   REAL("walls", 0, -4, 4),
    REAL("outward", 0, -4, 4),
};

static double cost(player *self, const desc_view *view, desc_pos spam) {
    const double *weights = view->params;
    int steps = desc_paths_distance(self->paths, spam);
    int near = within(view, spam, 1, DESC_SPAM);
    return weights[STEPS] * steps + weights[DETOUR] * (steps + 2 * off_centre(view, spam)) +
           weights[NEAR] * near + weights[AROUND] * (near + 2 * neighbours(view, spam, DESC_SPAM)) +
           weights[FREE] * within(view, spam, 1, DESC_FREE) +
           weights[WALLS] * within(view, spam, 1, DESC_WALL) +
           weights[OUTWARD] * off_centre(view, spam);
}

static const desc_move *choose(player *self, const desc_view *view) {
    return cheapest(self, view, 4, INFINITY, cost);
}

static desc_move move(void *state, const desc_view *view) {
    return follow(state, view, choose);
}

PLUGIN(.start = start, .move = move, .finish = finish, WITH_PARAMS(params));
