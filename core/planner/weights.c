#include "core/planner/weights.h"

#include <math.h>

#include "core/base/numbers.h"
#include "core/game/rules.h"

/* In steps. A spam that is worth more is fetched from anywhere in a distance table all the same. */
enum { MAX_PRIZE = 200, MAX_TREE_PRIZE = 10000, MAX_SWITCH = 12 };

/* With more spam than this to a free cell, the DESC grows long enough to be in its own way. */
enum { CROWDED_PERCENT = 17 };

/* A weight, and the lowest and highest values that it is sampled from. */
typedef struct tuning {
    int16_t *weight, usual[2], crowded[2];
} tuning;

bool desc_is_crowded(int32_t spam, int64_t free_cells) {
    return spam * (int64_t)100 > CROWDED_PERCENT * free_cells;
}

int64_t desc_steps_to_clear(int32_t spam, int64_t open_cells) {
    return (int64_t)sqrt((double)open_cells * spam) + 1;
}

static int64_t in_steps(int64_t points, const desc_rules *rules, int64_t most) {
    if (rules->step_points == 0) {
        return points > 0 ? most * DESC_STEP : 0;
    }
    return DESC_MIN(points * DESC_STEP / -rules->step_points, most * DESC_STEP);
}

/* Where steps cost next to nothing, a switch is measured against a spam instead. */
static int64_t switch_cost(const desc_rules *rules, int64_t prize) {
    int64_t against_steps = in_steps(-rules->switch_points, rules, MAX_SWITCH);
    int64_t against_spam = prize * -rules->switch_points / DESC_MAX(desc_prize(rules), 1);
    return desc_clamp(against_spam, against_steps, DESC_MAX(4 * prize, against_steps));
}

desc_tree_weights desc_tree_weights_for(const desc_view *view, double spacing, bool is_routed) {
    int64_t prize = in_steps(desc_prize(view->rules), view->rules, MAX_TREE_PRIZE);
    int64_t switches = switch_cost(view->rules, prize) * 3 / 2; /* two, for a branch of 1.3 spam */
    /* With the first block as the parameters of a plugin that plays one tree, 1,420 matches of
     * `desc tune --gen mixed --size 70x70 --by share` found these. Those of the second are the best
     * of a few tried on drawn lattices and under step limits, as are those for a routed tree. `make
     * bench` tests a change. */
    return (desc_tree_weights){.temperature = {(is_routed ? 0.55 : 1.2) * sqrt(spacing), 0.08},
                               .branch_cell = {is_routed ? 1.65 : 1.15, is_routed ? 1.75 : 1.85},
                               .late_spam = {1.2, 2.2},
                               .prize_factor = {2, 1},
                               .prize_settled = 0.8,
                               .keep_all = 0.1,
                               .reach = 3 * spacing + 4,

                               .crowding_step = 0.2,
                               .most_crowding = 3,
                               .tail_room = 10,
                               .limited_prize = 1.35,

                               .prize = (double)prize / DESC_STEP,
                               .switches = (double)switches / DESC_STEP};
}

desc_weights desc_weights_sample(const desc_view *view, bool crowded, int32_t width,
                                 desc_random *random) {
    desc_weights weights = {0};
    int16_t prize_percent = 0, length_percent = 0, trials_per_width = 0;
    /* The ranges follow a random search over generated grids, whose program is not in this
     * repository. How the fixed values were chosen is not recorded. `make bench` tests a change. */
    const tuning tuned[] = {
        {&prize_percent, {120, 210}, {100, 170}},  {&length_percent, {100, 115}, {100, 115}},
        {&weights.free_ends, {200, 200}, {2, 8}},  {&trials_per_width, {2, 2}, {8, 8}},
        {&weights.window, {60, 60}, {32, 52}},     {&weights.tour_share, {0, 2}, {6, 14}},
        {&weights.link_step, {15, 17}, {14, 17}},  {&weights.head_step, {15, 17}, {15, 17}},
        {&weights.head_penalty, {0, 40}, {0, 40}}, {&weights.body_step, {14, 20}, {64, 64}},
        {&weights.body_penalty, {0, 14}, {0, 14}}, {&weights.body_wait, {2, 3}, {2, 3}},
        {&weights.far_step, {6, 6}, {6, 6}},       {&weights.fetch_step, {40, 40}, {40, 40}},
        {&weights.crunch_bonus, {4, 18}, {0, 12}}, {&weights.group_percent, {5, 25}, {10, 40}},
    };
    for (const tuning *row = tuned; row < tuned + sizeof tuned / sizeof *tuned; row++) {
        const int16_t *range = crowded ? row->crowded : row->usual;
        bool fixed = range[0] == range[1];
        *row->weight = (int16_t)(fixed ? range[0] : desc_between(random, range[0], range[1]));
    }
    weights.prize = (int16_t)in_steps(desc_prize(view->rules), view->rules, MAX_PRIZE);
    weights.switch_penalty = (int16_t)switch_cost(view->rules, weights.prize);
    int64_t steps_left = DESC_MIN(view->rules->max_steps - view->steps, INT32_MAX / 2);
    weights.tour_prize = weights.prize * prize_percent / (100 * DESC_STEP) + 1;
    weights.tour_length = (int32_t)(steps_left * length_percent / 100);
    weights.tour_trials = (int32_t)desc_clamp(width * trials_per_width, 60, 2000);
    return weights;
}

desc_weights desc_weights_for_corridor(const desc_view *view, desc_random *random) {
    int64_t prize = in_steps(desc_prize(view->rules), view->rules, MAX_PRIZE);
    int16_t switches = (int16_t)switch_cost(view->rules, prize);
    /* A branch costs two steps for each cell but the last, less what it may share with another.
     * The values are the best of a few tried on large grids of four kinds. */
    return (desc_weights){.switch_penalty = switches,
                          .margin = (int16_t)desc_between(random, 5, 8),
                          .body_step = 30,
                          .body_penalty = (int16_t)(switches * 3 / 2 - 14),
                          .fetch_step = 34,
                          .hop_saving = 6,
                          .group_percent = 30};
}
