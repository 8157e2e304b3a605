/* The search distribution of a cross-entropy method: a mean and a spread on each axis. Its points
 * are positions, and may lie a little outside the unit cube, so that its faces are tried too. */
#pragma once

#include <desc/random.h>

#include "arena/contest/tune/axis.h"
#include "arena/contest/tune/race.h"

typedef struct distribution {
    const axis *axes; /* borrowed */
    size_t axis_count;
    desc_random random;
    point mean, spread;
    point average; /* of the means so far, with most weight on the latest */
    size_t updates;
} distribution;

/* Centred on the starting values. */
distribution distribution_start(const axis *axes, size_t count, uint64_t seed);

/* Each draws a Latin hypercube: from the distribution, or evenly from the whole cube. */
void distribution_sample(distribution *self, point *points, size_t count);
void distribution_sample_evenly(distribution *self, point *points, size_t count);

/* Moves towards the points that did best in a race. */
void distribution_update(distribution *self, const point *points, const race *heat);
