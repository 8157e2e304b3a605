#include <desc/plan.h>

#include <stdlib.h>

#include <desc/game.h>

#include "core/helpers/path.h"
#include "core/helpers/script.h"

/* Work is counted in cells that a search reaches. One takes 10 to 30 ns, the more on grids that
 * outgrow the cache, so the allowance leaves a machine several times slower inside the limit. */
enum { WORK_PER_MICROSECOND = 8, WORK_PER_MOVE = 3, WORK_PER_NOTE = 8 };

/* A point of the plan that scores more than any before it. */
typedef struct peak {
    int64_t steps, score;
} peak;

struct desc_plan {
    desc_game *game;
    const desc_view *view; /* the game's */
    desc_paths *paths;
    desc_script script;
    int64_t allowance;
    /* The first is the start. All are kept, because a rewind may drop the later ones. */
    peak *peaks;
    size_t peak_count, peak_capacity;
};

static bool make_room_for_peak(desc_plan *plan) {
    if (plan->peak_count < plan->peak_capacity) {
        return true;
    }
    size_t capacity = plan->peak_capacity ? 2 * plan->peak_capacity : 256;
    peak *peaks = realloc(plan->peaks, capacity * sizeof *peaks);
    if (!peaks) {
        return false;
    }
    plan->peaks = peaks;
    plan->peak_capacity = capacity;
    return true;
}

static peak best_point(const desc_plan *plan) {
    return plan->peaks[plan->peak_count - 1];
}

static int64_t allowance_for(const desc_view *view) {
    int64_t longest = INT64_MAX / WORK_PER_MICROSECOND;
    return (view->cpu_limit_us < longest ? view->cpu_limit_us : longest) * WORK_PER_MICROSECOND;
}

desc_plan *desc_plan_create(const desc_view *view) {
    desc_plan *plan = calloc(1, sizeof *plan);
    if (!plan) {
        return NULL;
    }
    plan->game = desc_game_copy(view);
    plan->paths = desc_paths_create(view);
    if (!plan->game || !plan->paths || !make_room_for_peak(plan)) {
        desc_plan_finish(plan, view);
        return NULL;
    }
    plan->view = desc_game_view(plan->game);
    plan->peaks[plan->peak_count++] = (peak){view->steps, view->score};
    plan->allowance = allowance_for(view);
    desc_paths_charge_to(plan->paths, &plan->allowance);
    return plan;
}

void desc_plan_finish(void *plan, const desc_view *view) {
    (void)view;
    desc_plan *self = plan;
    if (self) {
        desc_game_free(self->game);
        desc_paths_free(self->paths);
        desc_script_free(&self->script);
        free(self->peaks);
        free(self);
    }
}

const desc_view *desc_plan_view(const desc_plan *plan) {
    return plan->view;
}

desc_paths *desc_plan_paths(desc_plan *plan) {
    return plan->paths;
}

bool desc_plan_is_open(const desc_plan *plan) {
    return plan && plan->allowance > 0 && !desc_is_over(plan->view);
}

void desc_plan_spend(desc_plan *plan, int64_t cells) {
    plan->allowance -= cells;
}

bool desc_plan_play(desc_plan *plan, desc_move move) {
    if (plan->allowance <= 0 || !make_room_for_peak(plan) || !desc_game_play(plan->game, move)) {
        return false;
    }
    plan->allowance -= WORK_PER_MOVE;
    if (plan->view->score > best_point(plan).score) {
        plan->peaks[plan->peak_count++] = (peak){plan->view->steps, plan->view->score};
    }
    return true;
}

static void mark_path(desc_plan *plan, const desc_move *moves) {
    desc_pos at = desc_head(plan->view, desc_move_head(moves[0]));
    for (; *moves != DESC_STOP; moves++) {
        at = desc_neighbor(at, desc_move_direction(*moves));
        desc_plan_mark(plan, at, moves[1] == DESC_STOP ? DESC_MARK_TARGET : DESC_MARK_PATH);
    }
}

bool desc_plan_follow(desc_plan *plan, desc_pos cell) {
    const desc_move *moves = desc_paths_moves(plan->paths, cell);
    if (*moves == DESC_STOP) {
        return false;
    }
    if (moves[1] != DESC_STOP) {
        mark_path(plan, moves);
    }
    while (*moves != DESC_STOP && desc_plan_play(plan, *moves)) {
        moves++;
    }
    return *moves == DESC_STOP;
}

void desc_plan_rewind(desc_plan *plan, int64_t steps) {
    desc_game_rewind(plan->game, steps - plan->peaks[0].steps);
    desc_script_cut(&plan->script, steps);
    while (best_point(plan).steps > plan->view->steps) {
        plan->peak_count--;
    }
}

int64_t desc_plan_best_score(const desc_plan *plan) {
    return best_point(plan).score;
}

void desc_plan_note(desc_plan *plan, const char *format, ...) {
    va_list values;
    va_start(values, format);
    desc_script_note(&plan->script, plan->view->steps, format, values);
    va_end(values);
    plan->allowance -= WORK_PER_NOTE;
}

void desc_plan_mark(desc_plan *plan, desc_pos cell, int32_t kind) {
    desc_script_mark(&plan->script, plan->view->steps, cell, kind);
}

static const char *reason_to_stop(const desc_plan *plan) {
    if (!plan) {
        return "stopping: too little memory to plan in";
    }
    return plan->allowance > 0 ? "stopping: it sees no way to gain by going on"
                               : "stopping: no time to plan further";
}

desc_move desc_plan_move(void *plan, const desc_view *view) {
    desc_plan *self = plan;
    if (!self || view->steps >= best_point(self).steps) {
        view->clear_marks(view);
        view->note(view, reason_to_stop(self));
        return DESC_STOP;
    }
    desc_script_show(&self->script, view);
    return desc_game_move(self->game, view->steps - self->peaks[0].steps);
}
