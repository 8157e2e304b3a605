#include "arena/contest/tune/distribution.h"

#include <math.h>

static const double FIRST_SPREAD = 0.25, MIN_SPREAD = 0.002, MAX_SPREAD = 0.5, OVERHANG = 0.05;

/* How much of the variance one generation replaces. */
static const double LEARNING_RATE = 0.3;

/* When most of a generation tie, the next looks further afield. */
static const double PLATEAU_WIDENING = 1.3;

/* The average weighs the nth mean by about n to this power. */
static const double AVERAGING_POWER = 2;

distribution distribution_start(const axis *axes, size_t count, uint64_t seed) {
    distribution self = {.axes = axes, .axis_count = count, .random = desc_random_seeded(seed)};
    for (size_t j = 0; j < count; j++) {
        self.mean.at[j] = axis_position(&axes[j], axes[j].start);
        self.spread.at[j] = FIRST_SPREAD;
    }
    return self;
}

void distribution_sample_evenly(distribution *self, point *points, size_t count) {
    for (size_t j = 0; j < self->axis_count; j++) {
        for (size_t i = 0; i < count; i++) {
            size_t other = desc_random_below(&self->random, (uint32_t)i + 1);
            points[i].at[j] = points[other].at[j];
            points[other].at[j] = ((double)i + desc_random_unit(&self->random)) / (double)count;
        }
    }
}

/* The logistic distribution, whose tails reach further than the normal's; its variance is 1. */
static double quantile(double probability) {
    return sqrt(3) / M_PI * log(probability / (1 - probability));
}

void distribution_sample(distribution *self, point *points, size_t count) {
    distribution_sample_evenly(self, points, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < self->axis_count; j++) {
            double drawn = self->mean.at[j] + self->spread.at[j] * quantile(points[i].at[j]);
            points[i].at[j] = clamp_real(drawn, -OVERHANG, 1 + OVERHANG);
        }
    }
}

/* On an integer axis the neighbouring values must still be drawn. */
static double least_spread(const axis *line, double position) {
    double value = axis_value(line, position);
    double two_steps = axis_position(line, value + 1) - axis_position(line, value - 1);
    return fmax(line->is_integer ? two_steps / 5 : 0, MIN_SPREAD);
}

void distribution_update(distribution *self, const point *points, const race *heat) {
    /* The first generation is drawn from far and wide, so fewer of it are any good. */
    size_t parents = heat->count / (self->updates ? 2 : 4);
    bool is_plateau = race_lead(heat, heat->order[0], heat->order[heat->count * 3 / 4]) == 0;
    double novelty = fmin((AVERAGING_POWER + 1) / (double)++self->updates, 1);
    for (size_t j = 0; j < self->axis_count; j++) {
        double *mean = &self->mean.at[j], *spread = &self->spread.at[j];
        double shift = 0, variance = 0;
        for (size_t rank = 0; rank < parents; rank++) {
            double weight = 2 * (double)(parents - rank) / (double)(parents * (parents + 1));
            double step = points[heat->order[rank]].at[j] - *mean;
            shift += weight * step;
            variance += weight * step * step;
        }
        variance = LEARNING_RATE * variance + (1 - LEARNING_RATE) * *spread * *spread;
        *mean = clamp_real(*mean + shift, 0, 1);
        *spread = clamp_real(sqrt(variance) * (is_plateau ? PLATEAU_WIDENING : 1),
                             least_spread(&self->axes[j], *mean), MAX_SPREAD);
        self->average.at[j] += novelty * (*mean - self->average.at[j]);
    }
}
