/* Going to the nearest spam without shutting the DESC in, on top of the plan's public functions. */
#include <desc/plan.h>

enum { CHOICES = 6 };

/* Follows the path to the nearest spam but `passed_over`. */
static bool crunch(desc_plan *plan, uint32_t options, int32_t passed_over) {
    desc_paths *paths = desc_plan_paths(plan);
    desc_pos spam;
    desc_paths_start(paths, desc_plan_view(plan), options);
    for (int32_t i = 0; i <= passed_over; i++) {
        if (!desc_paths_next_spam(paths, &spam)) {
            return false;
        }
    }
    desc_plan_note(plan, "%s: %d,%d", passed_over ? "nearest safe spam" : "nearest spam", spam.row,
                   spam.col);
    return desc_plan_follow(plan, spam);
}

bool desc_plan_crunch_with_care(desc_plan *plan, uint32_t options, int32_t room) {
    const desc_view *view = desc_plan_view(plan);
    int64_t before = view->steps;
    int32_t enough = view->length < room ? view->length : room;
    int32_t best = -1, best_room = -1;
    for (int32_t choice = 0; choice < CHOICES && crunch(plan, options, choice); choice++) {
        int32_t left = desc_paths_room(desc_plan_paths(plan), view,
                                       DESC_FROM_BOTH | DESC_THROUGH_TAIL, enough);
        if (left >= enough || view->spam_left == 0) {
            return true;
        }
        if (left > best_room) {
            best = choice;
            best_room = left;
        }
        desc_plan_rewind(plan, before);
    }
    return best >= 0 && crunch(plan, options, best);
}
