#include "arena/contest/tune/distribution.h"

#include <math.h>
#include <sys/param.h>

#include "arena/base/memory.h"

static const double FIRST_SPREAD = 0.3, MIN_SPREAD = 0.002, MAX_SPREAD = 0.5;

/* How far outside the cube a point and the mean may lie. Without that, a mean of many points would
 * never reach an optimum at the end of a range. */
static const double OVERHANG = 0.15, MEAN_OVERHANG = 0.1;

/* How far from the mean towards its parent a point is centred. */
static const double INHERITANCE = 0.8;

/* The chance that a point takes one value from anywhere on its axis, and the chance that this is
 * then a given end. An end is often special, as when 0 turns a feature off. */
static const double MUTATION_RATE = 0.15, END_RATE = 0.15;

/* How much of the variance, and of the parents' weight, one generation replaces. */
static const double LEARNING_RATE = 0.3, TURNOVER = 0.5;

/* When most of a generation tie, the next looks further afield. */
static const double PLATEAU_WIDENING = 1.3;

/* The average weighs the nth mean by about n to this power. */
static const double AVERAGING_POWER = 2;

/* One candidate in so many becomes a parent. The first generation is drawn from far and wide, so
 * fewer of it are any good. */
enum { SELECTION = 3, FIRST_SELECTION = 6, MIN_DISTINCT = 4 };

distribution distribution_start(const axis *axes, size_t count, uint64_t seed) {
    distribution self = {.axes = axes, .axis_count = count, .random = desc_random_seeded(seed)};
    for (size_t j = 0; j < count; j++) {
        self.mean.at[j] = axis_position(&axes[j], axes[j].start);
        self.spread.at[j] = FIRST_SPREAD;
    }
    return self;
}

void distribution_free(distribution *self) {
    free(self->parents);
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

/* The parent at which the weights, added up from the latest, reach `probability`. */
static const point *parent_at(const distribution *self, double probability) {
    for (size_t i = self->parent_count; i-- > 0;) {
        probability -= self->parents[i].weight;
        if (probability <= 0) {
            return &self->parents[i].position;
        }
    }
    return &self->mean;
}

void distribution_sample(distribution *self, point *points, size_t count) {
    distribution_sample_evenly(self, points, count);
    double offset = desc_random_unit(&self->random);
    double width = self->parent_count ? sqrt(1 - INHERITANCE * INHERITANCE) : 1;
    for (size_t i = 0; i < count; i++) {
        const point *origin = parent_at(self, ((double)i + offset) / (double)count);
        for (size_t j = 0; j < self->axis_count; j++) {
            double centre = self->mean.at[j] + INHERITANCE * (origin->at[j] - self->mean.at[j]);
            double drawn = centre + width * self->spread.at[j] * quantile(points[i].at[j]);
            points[i].at[j] = clamp_real(drawn, -OVERHANG, 1 + OVERHANG);
        }
        if (desc_random_unit(&self->random) < MUTATION_RATE) {
            size_t j = desc_random_below(&self->random, (uint32_t)self->axis_count);
            double drawn = (desc_random_unit(&self->random) - END_RATE) / (1 - 2 * END_RATE);
            points[i].at[j] = clamp_real(drawn, -OVERHANG, 1 + OVERHANG);
        }
    }
}

/* Puts the points in `ranked`, best first, and returns how many. Those that tie count once, if
 * enough others remain. Otherwise a value that switches the other parameters off would supply all
 * the parents, and nothing would be learned about those parameters. */
static size_t rank_distinct(const point *points, const race *heat, point *ranked) {
    size_t count = 0;
    for (size_t rank = 0; rank < heat->count; rank++) {
        if (rank == 0 || race_lead(heat, heat->order[rank - 1], heat->order[rank]) != 0) {
            ranked[count++] = points[heat->order[rank]];
        }
    }
    if (count < MIN_DISTINCT) {
        for (count = 0; count < heat->count; count++) {
            ranked[count] = points[heat->order[count]];
        }
    }
    return count;
}

/* Falls in even steps; those of all ranks add up to 1. */
static double weight_of(size_t rank, size_t count) {
    return 2 * (double)(count - rank) / (double)(count * (count + 1));
}

static void add_parents(distribution *self, const point *chosen, size_t count) {
    double turnover = self->parent_count ? TURNOVER : 1;
    for (size_t i = 0; i < self->parent_count; i++) {
        self->parents[i].weight *= 1 - turnover;
    }
    for (size_t rank = 0; rank < count; rank++) {
        *APPEND(self->parents, self->parent_count) =
            (parent){chosen[rank], turnover * weight_of(rank, count)};
    }
}

/* On an integer axis the neighbouring values must still be drawn. */
static double least_spread(const axis *line, double position) {
    double value = axis_value(line, position);
    double two_steps = axis_position(line, value + 1) - axis_position(line, value - 1);
    return fmax(line->is_integer ? two_steps / 3 : 0, MIN_SPREAD);
}

/* Moves the mean and the spread of one axis to the first `chosen` of the ranked points. */
static void update_axis(distribution *self, size_t j, const point *ranked, size_t count,
                        size_t chosen) {
    double *mean = &self->mean.at[j], *spread = &self->spread.at[j];
    double shift = 0, of_chosen = 0, of_all = 0;
    for (size_t rank = 0; rank < count; rank++) {
        double step = ranked[rank].at[j] - *mean;
        double weight = rank < chosen ? weight_of(rank, chosen) : 0;
        shift += weight * step;
        of_chosen += weight * step * step;
        of_all += step * step / (double)count;
    }
    /* Set against the variance that was drawn, so that only selection narrows the search, and the
     * faces of the cube do not. */
    double ratio = of_chosen / (self->updates && of_all > 0 ? of_all : *spread * *spread);
    *spread *= sqrt(1 + LEARNING_RATE * (ratio - 1));
    *mean = clamp_real(*mean + shift, -MEAN_OVERHANG, 1 + MEAN_OVERHANG);
}

void distribution_update(distribution *self, const point *points, const race *heat) {
    point *ranked = allocate(heat->count, sizeof *ranked);
    size_t count = rank_distinct(points, heat, ranked);
    size_t chosen = MAX(count / (self->updates ? SELECTION : FIRST_SELECTION), 1);
    bool is_plateau = race_lead(heat, heat->order[0], heat->order[heat->count * 3 / 4]) == 0;
    double novelty = fmin((AVERAGING_POWER + 1) / (double)(self->updates + 1), 1);
    add_parents(self, ranked, chosen);
    for (size_t j = 0; j < self->axis_count; j++) {
        update_axis(self, j, ranked, count, chosen);
        self->spread.at[j] = clamp_real(self->spread.at[j] * (is_plateau ? PLATEAU_WIDENING : 1),
                                        least_spread(&self->axes[j], self->mean.at[j]), MAX_SPREAD);
        self->average.at[j] += novelty * (self->mean.at[j] - self->average.at[j]);
    }
    self->updates++;
    free(ranked);
}
