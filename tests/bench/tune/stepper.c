/* Weighs each legal move by the way to the nearest spam and by the cell that it enters. Much of its
 * range makes it wander, until it gives up. */
#include "tests/bench/tune/tunable.h"

enum { PATIENCE, TOWARDS, DEAD_END, SWITCH, HUG, SPAM };

static const desc_param params[] = {
    WHOLE("patience", 10, 1, 60), REAL("towards", 1, 0.1, 10), REAL("dead_end", 0, 0, 10),
    REAL("switch", 0, 0, 5),      REAL("hug", 0, -2, 2),       REAL("spam", 0, -2, 2),
};

static double worth(const desc_view *view, desc_move move, desc_move towards) {
    const double *weights = view->params;
    desc_pos to = desc_neighbor(desc_head(view, desc_move_head(move)), desc_move_direction(move));
    int blocked = neighbours(view, to, DESC_WALL) + neighbours(view, to, DESC_BODY);
    bool crunches = desc_cell(view, to) == DESC_SPAM;
    return weights[TOWARDS] * (move == towards || crunches) - weights[DEAD_END] * (blocked == 4) -
           weights[SWITCH] * is_switch(view, move) + weights[HUG] * blocked * crunches +
           weights[SPAM] * neighbours(view, to, DESC_SPAM) * crunches;
}

static desc_move move(void *state, const desc_view *view) {
    player *self = state;
    desc_pos spam;
    desc_paths_start(self->paths, view, DESC_FROM_BOTH);
    if (!desc_paths_next_spam(self->paths, &spam)) {
        return DESC_STOP;
    }
    int32_t distance = desc_paths_distance(self->paths, spam);
    desc_move towards = desc_paths_moves(self->paths, spam)[0];
    desc_move best = towards;
    for (desc_move each = 0; each < DESC_MOVE_COUNT; each++) {
        if (desc_is_legal(view, each) && worth(view, each, towards) > worth(view, best, towards)) {
            best = each;
        }
    }
    self->hunger = view->length == self->length ? self->hunger + 1 : 0;
    self->length = view->length;
    return self->hunger + distance <= view->params[PATIENCE] ? best : DESC_STOP;
}

PLUGIN(.start = start, .move = move, .finish = finish, WITH_PARAMS(params));
