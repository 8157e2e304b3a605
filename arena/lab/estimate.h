/* Estimates from samples, each with its 95% confidence interval. What too few samples leave unknown
 * is NaN. Samples are added one at a time to a zeroed `tally`.
 *
 * The intervals are Wilson's for chances, Student's for means, the delta method's for ratios,
 * and those of least squares on logarithms for powers. */
#pragma once

#include <stdint.h>

typedef struct estimate {
    double value, low, high;
} estimate;

/* Of pairs (x, y): their means, and the sums of products of their distances from those means. */
typedef struct tally {
    int64_t count;
    double mean_x, mean_y, xx, xy, yy;
} tally;

void tally_add(tally *samples, double x, double y);

/* The mean of y, with Student's interval. */
estimate estimate_mean(const tally *samples);

/* The mean of y over the mean of x, with the delta method's interval. */
estimate estimate_ratio(const tally *samples);

/* The slope of the least-squares line of y against x. */
estimate estimate_slope(const tally *samples);

/* A chance, with Wilson's interval, which stays sound at 0 and 1. */
estimate estimate_chance(int64_t successes, int64_t count);
