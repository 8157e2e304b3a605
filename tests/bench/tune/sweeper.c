/* Several optima: it clears the grid from one side, which `heading` gives in turns, and weighs spam
 * in one of three styles. Each style has a weight of its own, and the start is in the worst. */
#include "tests/bench/tune/tunable.h"

enum { STYLE, HEADING, PULL, LOYAL, OUTSIDE, LONELY };

static const desc_param params[] = {
    WHOLE("style", 0, 0, 2), REAL("heading", 0.6, 0, 2), REAL("pull", 0.5, -1.5, 1.5),
    REAL("loyal", 1, -3, 3), REAL("outside", 0, -3, 3),  REAL("lonely", -1, -3, 3),
};

static double cost(player *self, const desc_view *view, desc_pos spam) {
    const double *weights = view->params;
    double angle = 2 * M_PI * weights[HEADING];
    int style = (int)weights[STYLE];
    int feature = style == 0   ? is_switch(view, desc_paths_moves(self->paths, spam)[0])
                  : style == 1 ? off_centre(view, spam)
                               : within(view, spam, 2, DESC_SPAM);
    return desc_paths_distance(self->paths, spam) + weights[LOYAL + style] * feature +
           weights[PULL] * (spam.row * sin(angle) + spam.col * cos(angle));
}

static const desc_move *choose(player *self, const desc_view *view) {
    return cheapest(self, view, 4, INFINITY, cost);
}

static desc_move move(void *state, const desc_view *view) {
    return follow(state, view, choose);
}

PLUGIN(.start = start, .move = move, .finish = finish, WITH_PARAMS(params));
