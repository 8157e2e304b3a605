/* The search distribution of a cross-entropy method. It is a kernel density about the best points
 * of recent generations, shrunk towards their mean (Liu and West, 2001). So it can cover several
 * optima at once, and lie along a ridge on which the best value of one parameter depends on
 * another.
 *
 * Its points are positions on the axes. They may lie a little outside the unit cube, so that its
 * faces are tried too. */
#pragma once

#include <desc/random.h>

#include "arena/contest/tune/axis.h"
#include "arena/contest/tune/race.h"

typedef struct parent {
    point position;
    double weight; /* those of all parents add up to 1 */
} parent;

typedef struct distribution {
    const axis *axes; /* borrowed */
    size_t axis_count;
    desc_random random;
    parent *parents;
    size_t parent_count;
    point mean, spread;
    point average; /* of the means so far, with most weight on the latest */
    size_t updates;
} distribution;

/* Centred on the starting values. */
distribution distribution_start(const axis *axes, size_t count, uint64_t seed);
void distribution_free(distribution *self);

/* Each draws a Latin hypercube: from the distribution, or evenly from the whole cube. */
void distribution_sample(distribution *self, point *points, size_t count);
void distribution_sample_evenly(distribution *self, point *points, size_t count);

/* Moves towards the points that did best in a race. */
void distribution_update(distribution *self, const point *points, const race *heat);
