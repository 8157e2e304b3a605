/* A parameter's range as the unit interval, in which the search works. The scale is linear, or for
 * a range of several orders of magnitude an inverse hyperbolic sine: linear about zero, and
 * logarithmic on either side of it. */
#pragma once

#include <math.h>
#include <stdbool.h>

static inline double clamp_real(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

typedef struct axis {
    double low, high; /* finite */
    double start;     /* may lie outside */
    bool is_integer;
    double scale;    /* where the logarithmic part begins, or 0 for a linear axis */
    double from, to; /* the ends, on that scale */
} axis;

/* An end that is infinite, or as good as that, is brought in to a multiple of the start. The ends
 * of an integer axis are whole. */
axis axis_of(double low, double high, double start, bool is_integer);

/* From 0 to 1. */
double axis_position(const axis *line, double value);

/* The value nearest to any position: whole, or with no more digits than the search can resolve. */
double axis_value(const axis *line, double position);
