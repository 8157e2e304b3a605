#include "arena/lab/estimate.h"

#include <math.h>

static const double NORMAL_975 = 1.959963984540054;
static const estimate UNKNOWN = {NAN, NAN, NAN};

/* Welford's update, which loses no digits to large means. */
void tally_add(tally *samples, double x, double y) {
    double dx = x - samples->mean_x, dy = y - samples->mean_y;
    samples->count++;
    samples->mean_x += dx / (double)samples->count;
    samples->mean_y += dy / (double)samples->count;
    samples->xx += dx * (x - samples->mean_x);
    samples->xy += dx * (y - samples->mean_y);
    samples->yy += dy * (y - samples->mean_y);
}

/* Exact for 1 and 2 degrees of freedom; beyond, Fisher's expansion is right to 0.2%. */
static double student_975(int64_t freedom) {
    if (freedom <= 2) {
        return freedom == 1 ? 12.7062 : 4.3027;
    }
    double v = 1 / (double)freedom;
    return NORMAL_975 + v * (2.372271 + v * (2.822499 + v * (2.555850 + v * 1.589534)));
}

/* The variance of the estimate is `squares` / `freedom` / `weight`. */
static estimate around(double value, double squares, int64_t freedom, double weight) {
    double half = freedom < 1
                      ? NAN
                      : student_975(freedom) * sqrt(fmax(squares, 0) / (double)freedom / weight);
    return (estimate){value, value - half, value + half};
}

estimate estimate_mean(const tally *samples) {
    if (samples->count == 0) {
        return UNKNOWN;
    }
    return around(samples->mean_y, samples->yy, samples->count - 1, (double)samples->count);
}

static double squares_off_line(const tally *samples, double slope) {
    return samples->yy - 2 * slope * samples->xy + slope * slope * samples->xx;
}

estimate estimate_ratio(const tally *samples) {
    if (samples->mean_x == 0) {
        return UNKNOWN;
    }
    double ratio = samples->mean_y / samples->mean_x;
    return around(ratio, squares_off_line(samples, ratio), samples->count - 1,
                  (double)samples->count * samples->mean_x * samples->mean_x);
}

estimate estimate_slope(const tally *samples) {
    if (samples->xx == 0) {
        return UNKNOWN;
    }
    double slope = samples->xy / samples->xx;
    return around(slope, squares_off_line(samples, slope), samples->count - 2, samples->xx);
}

estimate estimate_chance(int64_t successes, int64_t count) {
    if (count == 0) {
        return UNKNOWN;
    }
    double n = (double)count, share = (double)successes / n, extra = NORMAL_975 * NORMAL_975;
    double middle = ((double)successes + extra / 2) / (n + extra);
    double half = NORMAL_975 * sqrt(n * share * (1 - share) + extra / 4) / (n + extra);
    return (estimate){share, successes == 0 ? 0 : middle - half,
                      successes == count ? 1 : middle + half};
}
