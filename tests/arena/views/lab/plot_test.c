#include <criterion/criterion.h>
#include <stdlib.h>

#include "arena/views/lab/axes.h"
#include "arena/views/lab/text_plot.h"
#include "tests/support/process.h"

static finding two_points(const question *asked, double first_y, double last_y) {
    return (finding){.asked = asked,
                     .point_count = 2,
                     .points = {{0, 1, {{first_y, first_y, first_y}}},
                                {0.6, 1, {{last_y, last_y / 2, last_y}}}}};
}

static const question LINEAR = {.x = {"x", "across", "cells"},
                                .y_label = "up",
                                .series_count = 1,
                                .series = {{{"y", "y", "steps"}, 'o', 0}}};

Test(plot, axes_end_on_round_numbers_that_cover_the_data) {
    finding found = two_points(&LINEAR, 3, 37000);
    axis x = axis_of_x(&found), y = axis_of_y(&found);
    cr_expect_str_eq(axis_label(&x, x.intervals).text, "0.6");
    cr_expect_str_eq(axis_label(&y, y.intervals).text, "40k");
    cr_expect_float_eq(axis_place(&y, 10000), 0.25, 1e-9);

    question logarithmic = LINEAR;
    logarithmic.is_logarithmic = true;
    found.asked = &logarithmic;
    y = axis_of_y(&found);
    cr_expect_str_eq(axis_label(&y, y.intervals).text, "100k");
    cr_expect_float_eq(axis_place(&y, 100), 0.4, 1e-9);
    cr_expect_eq(axis_place(&y, -1), 0, "an interval may reach below zero");
}

Test(plot, points_stand_at_their_values_with_their_intervals) {
    finding found = two_points(&LINEAR, 0, 4);
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    text_plot_print(out, &found, (plot_style){0});
    fclose(out);
    until_test_ends(text);
    EXPECT_HAS(text, "      0 +o");
    const char *top = strstr(text, "      4 +"), *middle = strstr(text, "      2 +");
    cr_assert(top && middle);
    size_t width = strcspn(top, "\n");
    cr_expect(top[width - 1] == 'o' && middle[width - 1] == '|', "%s", text);
}
