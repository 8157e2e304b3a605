#include "core/planner/weights.h"

#include "core/base/numbers.h"
#include "core/game/rules.h"

/* In steps. A spam that is worth more is fetched from anywhere on a chart all the same. */
enum { DEAREST_SPAM = 200, DEAR_SWITCH = 12 };

/* Or as much of it as could be drawn away while a chart is in use. */
enum { WHOLE_BODY = 200 };

static int64_t in_steps(int64_t points, const desc_rules *rules, int64_t most) {
    if (rules->step_points == 0) {
        return points > 0 ? most * DESC_STEP : 0;
    }
    return DESC_MIN(points * DESC_STEP / -rules->step_points, most * DESC_STEP);
}

static void weigh_rules(desc_style *style, const desc_view *view, desc_random *random) {
    const desc_rules *rules = view->rules;
    int64_t prize = in_steps(desc_prize(rules), rules, DEAREST_SPAM);
    /* Where steps cost next to nothing, a switch is measured against a spam instead. */
    int64_t against_steps = in_steps(-rules->switch_points, rules, DEAR_SWITCH);
    int64_t against_spam = prize * -rules->switch_points / DESC_MAX(desc_prize(rules), 1);
    style->prize = (int16_t)prize;
    style->switch_toll =
        (int16_t)desc_clamp(against_spam, against_steps, 4 * DEAREST_SPAM * DESC_STEP);
    style->tour_prize = (int32_t)(prize * desc_between(random, 100, 170) / (100 * DESC_STEP)) + 1;
    int64_t steps_left = DESC_MIN(rules->max_steps - view->steps, INT32_MAX / 2);
    style->tour_length = (int32_t)(steps_left * desc_between(random, 100, 115) / 100);
}

desc_style desc_style_draw(const desc_view *view, bool wary, int32_t width, desc_random *random) {
    desc_style style;
    weigh_rules(&style, view, random);
    style.yielding = wary ? desc_between(random, 2, 8) : WHOLE_BODY;
    style.tour_trials = (int32_t)desc_clamp(width * (wary ? 8 : 2), 60, 2000);
    style.window = wary ? desc_between(random, 32, 52) : 60;
    style.tour_share = wary ? desc_between(random, 6, 14) : 0;
    style.link_step = (int16_t)desc_between(random, 14, 17);
    style.head_step = (int16_t)desc_between(random, 15, 17);
    style.head_toll = (int16_t)desc_between(random, 0, 40);
    style.body_step = (int16_t)(wary ? 4 * DESC_STEP : desc_between(random, 14, 20));
    style.body_toll = (int16_t)desc_between(random, 0, 14);
    style.body_wait = (int16_t)desc_between(random, 2, 3);
    style.crunch_bonus = wary ? desc_between(random, 0, 12) : desc_between(random, 4, 18);
    style.kin_percent = desc_between(random, 10, 40);
    return style;
}
