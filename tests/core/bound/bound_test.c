#include <criterion/criterion.h>

#include "core/bound/bound.h"
#include "tests/core/bound/reference.h"
#include "tests/support/grids.h"

static int64_t bound_of(const char *text, desc_rules rules) {
    desc_grid grid = grid_of(text);
    int64_t bound;
    cr_assert(desc_bound(&grid, &rules, &bound));
    desc_grid_free(&grid);
    return bound;
}

Test(bound, counts_a_shared_corridor_once) {
    cr_expect_eq(bound_of("....*\n###*#", desc_rules_default()), 2 * 20 - 4 * 2);
}

Test(bound, gives_up_spam_that_is_too_far_or_walled_off) {
    cr_expect_eq(bound_of("..*.................*", desc_rules_default()), 20 - 10 - 2);
    cr_expect_eq(bound_of("..#*****", desc_rules_default()), 5 * -10);
}

Test(bound, is_the_idle_score_when_nothing_can_be_gained) {
    desc_rules rules = desc_rules_default();
    cr_expect_eq(bound_of("..", rules), 0);
    rules.step_points = -31;
    cr_expect_eq(bound_of("..**", rules), 2 * -10);
}

Test(bound, takes_free_steps_and_the_largest_points) {
    desc_rules rules = desc_rules_default();
    rules.spam_points = DESC_MAX_POINTS;
    rules.leftover_points = -DESC_MAX_POINTS;
    rules.step_points = 0;
    cr_expect_eq(bound_of("....*..*#*", rules), DESC_MAX_POINTS);
}

Test(bound, is_lowered_by_the_step_limit) {
    desc_rules rules = desc_rules_default();
    rules.max_steps = 3;
    cr_expect_eq(bound_of("..********", rules), 3 * 20 - 5 * 10 - 3 * 2);
}

Test(bound, is_skipped_above_its_size) {
    desc_random random = desc_random_seeded(1);
    desc_grid grid = random_grid(&random, 257, 256, 0, 0.1);
    desc_rules rules = desc_rules_default();
    int64_t bound;
    cr_expect_not(desc_bound(&grid, &rules, &bound));
    desc_grid_free(&grid);
}

Test(bound, is_above_the_best_known_games_and_as_tight_as_the_reference) {
    desc_rules rules = desc_rules_default();
    int64_t excess = 0;
    for (int row = 0; row < SUITE_GRIDS; row++) {
        reference entry = reference_row("suite", row);
        int64_t bound;
        cr_assert(desc_bound(&entry.grid, &rules, &bound));
        cr_expect_geq(bound, entry.columns[SUITE_BEST_KNOWN], "%s", entry.name);
        excess += bound - entry.columns[SUITE_BOUND];
        desc_grid_free(&entry.grid);
    }
    cr_expect_leq(excess, 0);
}
