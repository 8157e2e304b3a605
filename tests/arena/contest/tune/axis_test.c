#include "arena/contest/tune/axis.h"

#include <criterion/criterion.h>
#include <float.h>

Test(axis, a_narrow_range_is_linear_and_a_wide_one_logarithmic) {
    axis narrow = axis_of(-2, 6, 1, false);
    cr_expect_eq(axis_value(&narrow, 0.5), 2);
    axis wide = axis_of(1e-3, 1e5, 1, false);
    cr_expect_float_eq(log10(axis_value(&wide, 0.5)), 1, 0.1);
}

Test(axis, the_ends_of_an_integer_range_are_as_likely_as_the_middle) {
    axis line = axis_of(1, 4, 2, true);
    int hits[5] = {0};
    for (int i = 0; i < 100; i++) {
        hits[(int)axis_value(&line, (i + 0.5) / 100)]++;
    }
    cr_expect_arr_eq(hits, ((int[]){0, 25, 25, 25, 25}), sizeof hits);
}

Test(axis, real_values_have_few_digits) {
    axis line = axis_of(0, 1, 0.5, false);
    cr_expect_eq(axis_value(&line, 0.123456789), 0.123);
}

Test(axis, any_range_gives_finite_values_in_order_and_within_it) {
    const double ranges[][3] = {{-INFINITY, INFINITY, 0}, {-DBL_MAX, DBL_MAX, -7}, {0, 1e-12, 0},
                                {5, INFINITY, 5},         {-INFINITY, -3, -40},    {1e-300, 1, 0.5},
                                {10, 20, 1000},           {0, DBL_MAX, 1e300}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        axis line = axis_of(ranges[i][0], ranges[i][1], ranges[i][2], false);
        double last = ranges[i][0];
        for (int step = 0; step <= 50; step++) {
            double value = axis_value(&line, step / 50.0);
            cr_assert(isfinite(value) && value <= ranges[i][1], "range %zu: %g", i, value);
            cr_assert(value > last || (step == 0 && value == last), "range %zu: %g", i, value);
            cr_assert_float_eq(axis_position(&line, value), step / 50.0, 0.002, "range %zu", i);
            last = value;
        }
    }
}
