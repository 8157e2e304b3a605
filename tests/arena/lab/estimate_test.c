#include <criterion/criterion.h>
#include <math.h>

#include "arena/lab/estimate.h"

static void expect_near(estimate got, double value, double low, double high) {
    cr_expect(fabs(got.value - value) < 1e-3 && fabs(got.low - low) < 1e-3 &&
                  fabs(got.high - high) < 1e-3,
              "%g (%g to %g)", got.value, got.low, got.high);
}

/* The first of Anscombe's four data sets. */
static tally anscombe(void) {
    static const double x[] = {10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5};
    static const double y[] = {8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68};
    tally samples = {0};
    for (int i = 0; i < 11; i++) {
        tally_add(&samples, x[i], y[i]);
    }
    return samples;
}

Test(estimate, mean_and_slope_match_anscombes_figures) {
    tally samples = anscombe();
    /* A standard deviation of 2.0316 and t = 2.2281; a standard error of 0.1179 and t = 2.2622. */
    expect_near(estimate_mean(&samples), 7.5009, 6.1361, 8.8657);
    expect_near(estimate_slope(&samples), 0.5001, 0.2334, 0.7668);
}

Test(estimate, a_ratio_to_a_constant_is_a_scaled_mean) {
    tally samples = {0};
    for (int y = 2; y <= 6; y += 2) {
        tally_add(&samples, 2, y);
    }
    /* The mean of 1, 2 and 3, with t = 4.3027 and a standard error of 1 / sqrt(3). */
    expect_near(estimate_ratio(&samples), 2, -0.4841, 4.4841);
}

Test(estimate, a_chance_has_wilsons_interval) {
    expect_near(estimate_chance(81, 263), 0.3080, 0.2553, 0.3662);
    expect_near(estimate_chance(0, 20), 0, 0, 0.1611);
    expect_near(estimate_chance(20, 20), 1, 0.8389, 1);
}

Test(estimate, too_few_samples_leave_it_unknown) {
    tally samples = {0};
    cr_expect(isnan(estimate_mean(&samples).value) && isnan(estimate_ratio(&samples).value));
    tally_add(&samples, 1, 5);
    cr_expect(estimate_mean(&samples).value == 5 && isnan(estimate_mean(&samples).low));
    cr_expect(isnan(estimate_slope(&samples).value) && isnan(estimate_chance(0, 0).value));
}
