/* The optimiser on functions whose best point is known, under noise. */
#include "arena/contest/tune/optimiser.h"

#include <criterion/criterion.h>

#include <desc/random.h>

enum { SEEDS = 10 };

typedef struct problem {
    double (*height)(const double *values);
    double noise; /* the most that it adds to one score; a round adds much more to all */
    size_t count;
    axis axes[MAX_PARAMS];
    desc_random random;
} problem;

static bool measure(objective *goal, const point *values, size_t count, size_t rounds,
                    double *scores) {
    problem *task = goal->context;
    for (size_t round = 0; round < rounds; round++) {
        double common = floor(100 * desc_random_unit(&task->random));
        for (size_t i = 0; i < count; i++) {
            *scores++ =
                task->height(values[i].at) + common + task->noise * desc_random_unit(&task->random);
        }
    }
    goal->spent += (int64_t)(count * rounds);
    return true;
}

static optimum solve(problem task, int64_t budget, uint64_t seed) {
    task.random = desc_random_seeded(seed + 1000);
    objective goal = {.measure = measure, .context = &task, .budget = budget};
    optimum best = optimise(task.axes, task.count, seed, &goal);
    cr_assert_leq(goal.spent, budget);
    return best;
}

static problem in_unit_cube(double (*height)(const double *), double noise, size_t count,
                            double start) {
    problem task = {.height = height, .noise = noise, .count = count};
    for (size_t j = 0; j < count; j++) {
        task.axes[j] = axis_of(0, 1, start, false);
    }
    return task;
}

static double mean_height(problem task, int64_t budget) {
    double sum = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        optimum best = solve(task, budget, seed);
        sum += task.height(best.values.at);
    }
    return sum / SEEDS;
}

/* Of the first four values only. From 0.2 it is 1 down. */
static double bowl(const double *x) {
    return -(pow(x[0] - 0.7, 2) + pow(x[1] - 0.7, 2) + pow(x[2] - 0.7, 2) + pow(x[3] - 0.7, 2));
}

static double cliff(const double *x) {
    return x[0] > 0.6 ? -2 : x[0];
}

static double island(const double *x) {
    return x[0] > 0.7 && x[0] < 0.8 && x[1] > 0.6;
}

static double level(const double *x) {
    (void)x;
    return 0;
}

static double far_and_whole(const double *x) {
    return -fabs(log(x[0] / 2000)) - fabs(x[1] - 37) / 8;
}

/* With a first value of 1 the others do nothing, and that beats all but a small part of the rest.
 */
static double gate(const double *x) {
    return x[0] == 1 ? -0.05 : bowl(x + 1);
}

/* The start, 0.2, is the top of the lower one. */
static double two_hills(const double *x) {
    return fmax(-0.2 - pow(x[0] - 0.2, 2) - pow(x[1] - 0.2, 2),
                -6 * (pow(x[0] - 0.8, 2) + pow(x[1] - 0.7, 2)));
}

static double ridge(const double *x) {
    return -30 * (pow(x[0] - x[1], 2) + pow(x[1] - x[2], 2)) - pow(x[0] + x[1] + x[2] - 2.4, 2);
}

static double slope(const double *x) {
    return -x[0];
}

static double worst_height(problem task, int64_t budget) {
    double worst = INFINITY;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        optimum best = solve(task, budget, seed);
        worst = fmin(worst, task.height(best.values.at));
    }
    return worst;
}

Test(optimiser, climbs_through_noise_as_large_as_the_gain) {
    cr_expect_gt(mean_height(in_unit_cube(bowl, 1, 4, 0.2), 3000), -0.03);
}

Test(optimiser, finds_the_four_that_matter_among_forty) {
    problem task = in_unit_cube(bowl, 0.3, 40, 0.2);
    cr_expect_gt(mean_height(task, 3000), -0.03);
    int others = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        optimum best = solve(task, 3000, seed);
        for (size_t j = 0; j < task.count; j++) {
            cr_expect(j >= 4 || best.importances[j].matters);
            others += j >= 4 && best.importances[j].matters;
        }
    }
    cr_expect_leq(others, 36 * SEEDS / 25);
}

Test(optimiser, stays_on_the_safe_side_of_a_cliff) {
    cr_expect_gt(mean_height(in_unit_cube(cliff, 0.2, 1, 0.1), 1000), 0.55);
}

Test(optimiser, leaves_a_plateau) {
    cr_expect_eq(mean_height(in_unit_cube(island, 0, 2, 0.1), 1000), 1);
}

Test(optimiser, does_not_settle_where_one_value_switches_the_others_off) {
    problem task = in_unit_cube(gate, 0, 5, 0.2);
    task.axes[0] = axis_of(1, 4, 2, true);
    cr_expect_gt(worst_height(task, 3000), -0.02);
}

Test(optimiser, leaves_the_lower_of_two_hills) {
    cr_expect_gt(worst_height(in_unit_cube(two_hills, 0.2, 2, 0.2), 3000), -0.05);
}

Test(optimiser, follows_a_slanting_ridge) {
    cr_expect_gt(worst_height(in_unit_cube(ridge, 0.2, 3, 0.2), 3000), -0.05);
}

Test(optimiser, reaches_the_very_end_of_a_range_through_noise) {
    cr_expect_eq(worst_height(in_unit_cube(slope, 0.5, 2, 0.5), 3000), 0);
}

Test(optimiser, crosses_orders_of_magnitude_and_hits_an_integer) {
    problem task = {.height = far_and_whole,
                    .count = 2,
                    .axes = {axis_of(0.001, INFINITY, 1, false), axis_of(0, 100, 90, true)}};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        optimum best = solve(task, 2000, seed);
        cr_expect_float_eq(best.values.at[0], 2000, 200);
        cr_expect_eq(best.values.at[1], 37);
    }
}

Test(optimiser, keeps_starting_values_that_nothing_beats) {
    cr_expect_eq(mean_height(in_unit_cube(bowl, 0, 4, 0.7), 1000), 0);
    optimum best = solve(in_unit_cube(level, 0, 2, 0.123456), 1000, 1);
    cr_expect(best.values.at[0] == 0.123456 && !best.importances[0].matters);
}

Test(optimiser, keeps_to_any_budget_and_gains_from_a_small_one) {
    problem task = in_unit_cube(bowl, 0.1, 4, 0.2);
    for (int64_t budget = 0; budget < 200; budget++) {
        solve(task, budget, 1);
    }
    cr_expect_gt(mean_height(task, 50), -0.4);
}
