#include "arena/match/outcome.h"

#include <inttypes.h>

#include "arena/base/memory.h"

const char *const outcome_names[] = {"cleared", "step-limit", "stuck",  "stopped", "illegal",
                                     "crash",   "timeout",    "memory", NULL};

outcome outcome_at(const desc_view *view) {
    static const outcome outcomes[] = {[DESC_PLAYING] = OUTCOME_STOPPED,
                                       [DESC_CLEARED] = OUTCOME_CLEARED,
                                       [DESC_STEP_LIMIT] = OUTCOME_STEP_LIMIT,
                                       [DESC_STUCK] = OUTCOME_STUCK};
    return outcomes[desc_ending_of(view)];
}

int64_t outcome_score(const desc_view *view, outcome which, fault_policy on_fault) {
    int64_t all_spam = view->spam_left + view->length - 2;
    int64_t idle = all_spam * view->rules->leftover_points;
    bool forfeits = outcome_is_fault(which) && on_fault == ON_FAULT_FORFEIT;
    return forfeits && idle < view->score ? idle : view->score;
}

char *refusal_in_words(const desc_view *view, desc_move move) {
    int64_t number = view->steps + 1;
    if (move < 0 || move >= DESC_MOVE_COUNT) {
        return string_format("move %" PRId64 ": returned %d, which is no move; return "
                             "desc_move_of(head, direction) or DESC_STOP",
                             number, move);
    }
    desc_pos to = desc_neighbor(desc_head(view, move / 4), move % 4);
    desc_pos other = desc_head(view, 1 - move / 4);
    const char *where = "into its own body";
    if (to.row < 0 || to.row >= view->rows || to.col < 0 || to.col >= view->cols) {
        where = "off the grid";
    } else if (desc_cell(view, to) == DESC_WALL) {
        where = "into a wall";
    } else if (desc_same_cell(to, other)) {
        where = "into its other head";
    }
    return string_format("move %" PRId64 ": head %c %s %s at %d,%d", number, "AB"[move / 4],
                         desc_direction_name(move % 4), where, to.row, to.col);
}
