#include "core/game/rules.h"

desc_rules desc_rules_default(void) {
    return (desc_rules){.size = sizeof(desc_rules),
                        .spam_points = 20,
                        .leftover_points = -10,
                        .step_points = -2,
                        .max_steps = DESC_STEPS_AUTO};
}

desc_rules desc_rules_on(const desc_rules *rules, const desc_grid *grid) {
    desc_rules settled = *rules;
    if (settled.max_steps == DESC_STEPS_AUTO) {
        /* A spam is worth 15 steps under the default points, so this cuts no game that gains. */
        settled.max_steps = (int64_t)16 * grid->rows * grid->cols;
    }
    return settled;
}

int64_t desc_score_span(const desc_rules *rules, int32_t rows, int32_t cols, int32_t spam) {
    int64_t steps = desc_rules_on(rules, &(desc_grid){.rows = rows, .cols = cols}).max_steps;
    return spam * desc_prize(rules) - steps * ((int64_t)rules->step_points + rules->switch_points);
}

const char *desc_direction_name(int32_t direction) {
    static const char *const names[] = {"north", "east", "south", "west"};
    return names[direction];
}
