#include "core/game/outcome.h"

#include <inttypes.h>
#include <stdio.h>

const char *const desc_outcome_names[] = {"cleared", "step-limit", "stuck",  "stopped", "illegal",
                                          "crash",   "timeout",    "memory", NULL};

int64_t desc_outcome_score(const desc_view *view, desc_outcome which, desc_fault_policy on_fault) {
    int64_t idle = desc_idle_score(view->rules, view->spam_left + view->length - 2);
    bool forfeits = desc_outcome_is_fault(which) && on_fault == DESC_ON_FAULT_FORFEIT;
    return forfeits && idle < view->score ? idle : view->score;
}

static desc_pos target_of(const desc_view *view, desc_move move) {
    return desc_neighbor(desc_head(view, desc_move_head(move)), desc_move_direction(move));
}

const char *desc_obstacle_of(const desc_view *view, desc_move move) {
    desc_pos to = target_of(view, move);
    if (to.row < 0 || to.row >= view->rows || to.col < 0 || to.col >= view->cols) {
        return "off the grid";
    }
    if (desc_cell(view, to) == DESC_WALL) {
        return "into a wall";
    }
    return desc_same_cell(to, desc_head(view, !desc_move_head(move))) ? "into its other head"
                                                                      : "into its own body";
}

desc_refusal desc_refusal_of(const desc_view *view, desc_move move) {
    desc_refusal why;
    int64_t number = view->steps + 1;
    if (move < 0 || move >= DESC_MOVE_COUNT) {
        snprintf(why.text, sizeof why.text,
                 "move %" PRId64 ": returned %d, which is no move; return "
                 "desc_move_of(head, direction) or DESC_STOP",
                 number, move);
        return why;
    }
    desc_pos to = target_of(view, move);
    snprintf(why.text, sizeof why.text, "move %" PRId64 ": head %c %s %s at %d,%d", number,
             "AB"[desc_move_head(move)], desc_direction_name(desc_move_direction(move)),
             desc_obstacle_of(view, move), to.row, to.col);
    return why;
}
