#include "arena/contest/tune/axis.h"

#include <stdio.h>
#include <stdlib.h>

/* Multiples of the size of the starting value. */
static const double WIDE = 20, UNBOUNDED = 1e15, REACH = 1e4;

static const double RESOLUTION = 1e-3;

static double compress(const axis *line, double value) {
    return line->scale ? asinh(value / line->scale) : value;
}

static double expand(const axis *line, double position) {
    double scaled = line->from * (1 - position) + line->to * position;
    return line->scale ? sinh(scaled) * line->scale : scaled;
}

static double scale_of(double low, double high, double size) {
    double nearest = fabs(clamp_real(0, low, high));
    double farthest = fmax(-low, high);
    if (nearest > 0) {
        return farthest > WIDE * nearest ? fmax(nearest, size / UNBOUNDED) : 0;
    }
    return farthest > WIDE * size ? size / 4 : 0;
}

axis axis_of(double low, double high, double start, bool is_integer) {
    double inside = clamp_real(start, low, high);
    double size = clamp_real(inside ? fabs(inside) : 1, 1e-290, 1e290);
    axis line = {.low = low < -UNBOUNDED * fmax(size, 1) ? fmin(-REACH * size, inside) : low,
                 .high = high > UNBOUNDED * fmax(size, 1) ? fmax(REACH * size, inside) : high,
                 .start = start,
                 .is_integer = is_integer};
    line.scale = scale_of(line.low, line.high, size);
    if (is_integer && line.scale) {
        line.scale = fmax(line.scale, 1);
    }
    /* So that the two ends are drawn as often as their neighbours. */
    double margin = is_integer ? 0.5 : 0;
    line.from = compress(&line, line.low - margin);
    line.to = compress(&line, line.high + margin);
    return line;
}

double axis_position(const axis *line, double value) {
    return clamp_real((compress(line, value) - line->from) / (line->to - line->from), 0, 1);
}

/* To a multiple of the greatest power of ten that is not above `step`, as a decimal is read. */
static double round_decimal(double value, double step) {
    int exponent = (int)floor(log10(step));
    char text[400];
    snprintf(text, sizeof text, "%.0fe%d", value / pow(10, exponent), exponent);
    return strtod(text, NULL);
}

double axis_value(const axis *line, double position) {
    if (position <= 0 || position >= 1) {
        return position <= 0 ? line->low : line->high;
    }
    double value = expand(line, position);
    double step = expand(line, position + RESOLUTION) - value;
    if (line->is_integer) {
        value = round(value);
    } else if (isnormal(step)) {
        value = round_decimal(value, step);
    }
    return clamp_real(value, line->low, line->high) + 0.0; /* never -0 */
}
