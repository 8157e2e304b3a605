/* Question 6: what a robot that is slow to turn gives up to turn less. */
#include "arena/base/memory.h"
#include "arena/lab/questions.h"

enum { STEPS, TURNS, EXTRA_STEPS, TURNS_SAVED };

/* The differences are taken grid by grid, so their intervals are much the narrower. */
static const question TURN_COST = {
    .number = 6,
    .key = "turn_cost",
    .text = "How does the best route change as turns get dearer?",
    .x = {"turn_cost", "turn cost", "steps"},
    .y_label = "change from the route at no cost",
    .x_decimals = 1,
    .y_decimals = 2,
    .series_count = 4,
    .series = {[STEPS] = {{"steps", "steps", "in a route"}, 0, 0},
               [TURNS] = {{"turns", "turns", "in a route"}, 0, 0},
               [EXTRA_STEPS] = {{"extra_steps", "extra steps", "in a route"}, 'S', 1},
               [TURNS_SAVED] = {{"turns_saved", "turns saved", "in a route"}, 'T', 0}},
};

static point point_at_cost(int cost, const study_plan *plan, const trial *trials) {
    tally samples[MAX_SERIES] = {0};
    for (const trial *run = trials; run < trials + plan->trials; run++) {
        if (run->steps[0] > 0) {
            tally_add(&samples[STEPS], 0, run->steps[cost]);
            tally_add(&samples[TURNS], 0, run->turns[cost]);
            tally_add(&samples[EXTRA_STEPS], 0, run->steps[cost] - run->steps[0]);
            tally_add(&samples[TURNS_SAVED], 0, run->turns[0] - run->turns[cost]);
        }
    }
    point at = {.x = trial_turn_costs[cost], .grids = samples[STEPS].count};
    for (size_t i = 0; i < TURN_COST.series_count; i++) {
        at.y[i] = estimate_mean(&samples[i]);
    }
    return at;
}

void answer_turn_cost(finding *found, const study_plan *plan, const trial *trials) {
    found->asked = &TURN_COST;
    point at = {0};
    for (int cost = 0; cost < TURN_COSTS; cost++) {
        at = point_at_cost(cost, plan, trials);
        if (at.grids > 0) {
            found->points[found->point_count++] = at;
        }
    }
    estimate_text extra = finding_add_figure(found, "extra_steps", at.y[EXTRA_STEPS], 2);
    estimate_text saved = finding_add_figure(found, "turns_saved", at.y[TURNS_SAVED], 2);
    found->summary =
        at.y[TURNS_SAVED].value > 0
            ? string_copy(
                  "The dearer a turn, the more it pays to go a longer way round with fewer turns.")
            : string_copy("On these grids it does not change: no detour was worth the turns that "
                          "it saved.");
    found->answer = string_format(
        "When a turn costs as much as %g steps, the best route takes %s more steps than the "
        "straightest of the shortest routes, and saves %s turns.",
        at.x, extra.text, saved.text);
}
