/* Question 1: what more obstacles do to the chance of a path. */
#include <math.h>

#include "arena/base/memory.h"
#include "arena/lab/questions.h"

#define DENSITY_UNIT "part of the cells"

static const question REACH = {
    .number = 1,
    .key = "reach",
    .text = "How does the chance of reaching the target depend on obstacle density?",
    .x = {"density", "obstacle density", DENSITY_UNIT},
    .y_label = "chance of a path",
    .x_decimals = 3,
    .y_decimals = 3,
    .is_chance = true,
    .series_count = 1,
    .series = {{{"reached", "target reached", "chance"}, 'o', 0}},
};

static const question CROSSING = {
    .number = 1,
    .key = "crossing",
    .text = "And at what density does crossing a large grid stop being possible?",
    .x = {"density", "density", DENSITY_UNIT},
    .y_label = "chance of a path from top to bottom",
    .x_decimals = 2,
    .y_decimals = 2,
    .is_chance = true,
    .series_count = SQUARES,
    .series = {{{"side_8", "8x8", "chance"}, 's', 2},
               {{"side_32", "32x32", "chance"}, 'm', 1},
               {{"side_128", "128x128", "chance"}, 'L', 0}},
};

/* Where the line between two points first falls through one half; NaN if it never does. */
static double density_at_half(const finding *found, double (*height)(estimate)) {
    for (size_t i = 1; i < found->point_count; i++) {
        const point *left = &found->points[i - 1], *right = &found->points[i];
        double above = height(left->y[0]) - 0.5, below = 0.5 - height(right->y[0]);
        if (above >= 0 && below > 0) {
            return left->x + (right->x - left->x) * above / (above + below);
        }
    }
    return NAN;
}

static double value_of(estimate y) {
    return y.value;
}

static double low_of(estimate y) {
    return y.low;
}

static double high_of(estimate y) {
    return y.high;
}

void answer_reach(finding *found, const study_plan *plan, const trial *trials) {
    found->asked = &REACH;
    for (int i = 0; i < DENSITIES; i++) {
        int64_t reached = 0;
        for (int32_t t = 0; t < plan->trials; t++) {
            reached += trials[t].reached[i];
        }
        found->points[found->point_count++] =
            (point){trial_densities[i], plan->trials, {estimate_chance(reached, plan->trials)}};
    }
    estimate half = {density_at_half(found, value_of), density_at_half(found, low_of),
                     density_at_half(found, high_of)};
    estimate_text said = finding_add_figure(found, "even_odds_density", half, 3);
    const point *last = &found->points[found->point_count - 1];
    found->summary =
        isnan(half.value)
            ? string_format("With %.0f%% of the cells blocked, the target can be reached about "
                            "%.0f%% of the time.",
                            100 * last->x, 100 * last->y[0].value)
            : string_format("The more obstacles, the smaller the chance: with about %.0f%% of the "
                            "cells blocked, the target can be reached only half the time.",
                            100 * half.value);
    found->answer =
        isnan(half.value + half.low + half.high)
            ? string_copy("The chance does not clearly fall below one half at these densities.")
            : string_format("The chance falls to one half at a density of %s.", said.text);
}

void answer_crossing(finding *found, const study_plan *plan, const trial *trials) {
    found->asked = &CROSSING;
    for (int percent = 28; percent <= 54; percent += 2) {
        point *at = &found->points[found->point_count++];
        *at = (point){.x = percent / 100.0, .grids = plan->trials};
        for (int square = 0; square < SQUARES; square++) {
            int64_t crossed = 0;
            for (int32_t t = 0; t < plan->trials; t++) {
                crossed += trials[t].crossing_limit[square] > at->x;
            }
            at->y[square] = estimate_chance(crossed, plan->trials);
        }
    }
    tally limits = {0};
    for (int32_t t = 0; t < plan->trials; t++) {
        tally_add(&limits, 0, trials[t].crossing_limit[SQUARES - 1]);
    }
    found->summary = string_format(
        "A large grid can no longer be crossed once about %.0f%% of its cells are blocked.",
        100 * limits.mean_y);
    found->answer = string_format(
        "As obstacles are added to a %s grid, the last path from top to bottom closes at a mean "
        "density of %s. The larger the grid, the more sudden the change.",
        CROSSING.series[SQUARES - 1].name.label,
        finding_add_figure(found, "threshold", estimate_mean(&limits), 4).text);
}
