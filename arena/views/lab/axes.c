#include "arena/views/lab/axes.h"

#include <math.h>
#include <stdio.h>

enum { MAX_INTERVALS = 7 };

/* The finest steps of 1, 2 or 5 times a power of ten that cover the range. */
static axis axis_over(double low, double high, bool is_logarithmic) {
    static const double multiples[] = {1, 2, 5};
    const double slack = 1e-9; /* so that 0.6 / 0.1 counts as 6 */
    high = high > low ? high : low + 1;
    int power = is_logarithmic ? 0 : (int)floor(log10((high - low) / MAX_INTERVALS));
    for (int i = 0;; i++) {
        int tens = power + i / 3;
        double step = multiples[i % 3] * pow(10, tens);
        double first = floor(low / step + slack), last = ceil(high / step - slack);
        if (last - first <= MAX_INTERVALS) {
            return (axis){is_logarithmic, first * step, step, (int)fmax(last - first, 1)};
        }
    }
}

axis axis_of_x(const finding *found) {
    return axis_over(found->points[0].x, found->points[found->point_count - 1].x, false);
}

axis axis_of_y(const finding *found) {
    const question *asked = found->asked;
    double low = INFINITY, high = asked->is_chance ? 1 : 0;
    for (size_t i = 0; i < found->point_count; i++) {
        for (size_t s = 0; s < asked->series_count; s++) {
            estimate y = found->points[i].y[s];
            if (asked->series[s].symbol) {
                low = fmin(low, fmin(y.value, y.low));
                high = fmax(high, fmax(y.value, y.high));
            }
        }
    }
    return asked->is_logarithmic ? axis_over(log10(fmax(low, 1)), log10(fmax(high, 1)), true)
                                 : axis_over(0, high, false);
}

double axis_place(const axis *along, double value) {
    double scaled = along->is_logarithmic ? log10(value) : value;
    /* fmax also turns NaN into 0. */
    return fmin(fmax((scaled - along->first) / (along->step * along->intervals), 0), 1);
}

tick_label axis_label(const axis *along, int tick) {
    double value = along->first + tick * along->step;
    value = along->is_logarithmic ? pow(10, value) : value;
    double unit = value >= 1e6 ? 1e6 : value >= 1e4 ? 1e3 : 1;
    tick_label label;
    snprintf(label.text, sizeof label.text, "%g%s", value / unit,
             unit == 1     ? ""
             : unit == 1e3 ? "k"
                           : "M");
    return label;
}
