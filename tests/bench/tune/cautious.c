/* Walks to the nearest spam within reach, but keeps to one head unless the other is nearer by a
 * margin. */
#include "tests/bench/tune/tunable.h"

enum { REACH, MARGIN };

static const desc_param params[] = {WHOLE("reach", 5, 1, 200), WHOLE("margin", 20, 0, 100)};

static double distance_to_spam(player *self, const desc_view *view, int32_t head, desc_pos *spam) {
    desc_paths_start(self->paths, view, desc_from_head(head));
    bool near = desc_paths_next_spam(self->paths, spam) &&
                desc_paths_distance(self->paths, *spam) <= view->params[REACH];
    return near ? (double)desc_paths_distance(self->paths, *spam) : INFINITY;
}

static const desc_move *choose(player *self, const desc_view *view) {
    int32_t head = view->last_head == DESC_HEAD_B ? DESC_HEAD_B : DESC_HEAD_A;
    desc_pos spam;
    double other = distance_to_spam(self, view, 1 - head, &spam);
    double own = distance_to_spam(self, view, head, &spam);
    if (other + view->params[MARGIN] < own) {
        own = distance_to_spam(self, view, 1 - head, &spam);
    }
    return own < INFINITY ? desc_paths_moves(self->paths, spam) : NULL;
}

static desc_move move(void *state, const desc_view *view) {
    return follow(state, view, choose);
}

PLUGIN(.start = start, .move = move, .finish = finish, WITH_PARAMS(params));
