/* Plans the whole game before its first move, with the search that `desc solve` uses, and then
 * plays it out, showing where each head is bound. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <desc/planner.h>

enum { EFFORT, PARAM_COUNT };

static const desc_param params[PARAM_COUNT] = {
    [EFFORT] =
        {sizeof(desc_param), DESC_PARAM_INTEGER, "effort",
         "how much to search; the work grows in step with it, as far as the CPU limit allows",
         .fallback = 2, .min = 1, .max = 1000},
};

/* A trip is a run of moves by one head, up to the next spam. A long game explains only its start.
 */
enum { EXPLAINED_STEPS = 20000 };

typedef struct plan {
    desc_move *moves;
    int64_t next_trip; /* the step at which it begins */
} plan;

static void *start(const desc_view *view) {
    plan *self = calloc(1, sizeof *self);
    if (self) {
        self->moves = desc_planner_moves(view, (int32_t)view->params[EFFORT]);
    }
    return self;
}

/* Marks the trip that begins with these moves, says what it is for, and returns its length. */
static int32_t explain_trip(const desc_view *view, const desc_move *moves) {
    int32_t head = desc_move_head(moves[0]);
    desc_pos at = desc_head(view, head);
    int32_t length = 0;
    bool arrived = false;
    view->clear_marks(view);
    while (!arrived && moves[length] != DESC_STOP && desc_move_head(moves[length]) == head) {
        at = desc_neighbor(at, desc_move_direction(moves[length++]));
        arrived = desc_cell(view, at) == DESC_SPAM;
        view->mark(view, at, arrived ? DESC_MARK_TARGET : DESC_MARK_PATH);
    }
    char note[80];
    if (arrived) {
        snprintf(note, sizeof note, "head %c to the spam at %d,%d", "AB"[head], at.row, at.col);
    } else {
        snprintf(note, sizeof note, "head %c to %d,%d, which backs up head %c", "AB"[head], at.row,
                 at.col, "BA"[head]);
    }
    view->note(view, note);
    return length;
}

static desc_move stop(const desc_view *view, const char *reason) {
    view->clear_marks(view);
    view->note(view, reason);
    return DESC_STOP;
}

static desc_move move(void *state, const desc_view *view) {
    plan *self = state;
    if (!self || !self->moves) {
        return stop(view, "stopping: too little memory to plan in");
    }
    const desc_move *ahead = &self->moves[view->steps];
    if (*ahead == DESC_STOP) {
        return stop(view, "stopping: it found no way to gain by going on");
    }
    if (view->steps == self->next_trip && view->steps < EXPLAINED_STEPS) {
        self->next_trip += explain_trip(view, ahead);
    } else if (view->steps == self->next_trip) {
        view->clear_marks(view);
        view->note(view, "playing out the rest of the plan");
    }
    return *ahead;
}

static void finish(void *state, const desc_view *view) {
    (void)view;
    plan *self = state;
    if (self) {
        free(self->moves);
        free(self);
    }
}

const desc_strategy desc_plugin = {
    .abi_version = DESC_ABI_VERSION,
    .size = sizeof(desc_strategy),
    .summary = "plans the whole game as a tree that both heads walk; hard to beat",
    .start = start,
    .move = move,
    .finish = finish,
    .params = params,
    .param_count = PARAM_COUNT,
};
