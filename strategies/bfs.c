/* Breadth-first search from both heads to the nearest spam; the nearer head goes.
 *
 * It plays the whole game ahead, and the plan stops it at the best point. So it makes a trip that
 * loses points if the spam beyond repays them. Its weakness is that it never looks where a trip
 * leaves it: on a rich grid it soon shuts itself in. */
#include <desc/plan.h>

static bool crunch_nearest(desc_plan *plan) {
    desc_paths *paths = desc_plan_paths(plan);
    desc_pos spam;
    desc_paths_start(paths, desc_plan_view(plan), DESC_FROM_BOTH);
    if (!desc_paths_next_spam(paths, &spam)) {
        return false;
    }
    desc_plan_note(plan, "nearest spam: %d,%d", spam.row, spam.col);
    return desc_plan_follow(plan, spam);
}

static void *start(const desc_view *view) {
    desc_plan *plan = desc_plan_create(view);
    while (desc_plan_is_open(plan) && crunch_nearest(plan)) {
    }
    return plan;
}

const desc_strategy desc_plugin = {
    .abi_version = DESC_ABI_VERSION,
    .size = sizeof(desc_strategy),
    .summary = "sends the nearer head to the nearest spam",
    .start = start,
    .move = desc_plan_move,
    .finish = desc_plan_finish,
};
