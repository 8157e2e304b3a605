/* Maximising a noisy function of a few numbers. The same seed and scores give the same answer. */
#pragma once

#include "arena/contest/tune/axis.h"
#include "arena/contest/tune/importance.h"

typedef struct optimum {
    point values;
    importance importances[MAX_PARAMS];
    size_t generations; /* 0 if the budget was too small for any */
} optimum;

/* Spends at most the objective's budget. If the objective ends the search, the answer is the
 * estimate so far. */
optimum optimise(const axis *axes, size_t count, uint64_t seed, objective *goal);
