/* Maximising a noisy function of a few numbers. The same seed and scores give the same answer.
 *
 * A generation has 20 candidates and one more for each parameter. The first is three times that,
 * and three quarters of it are spread over the whole range. Later, about one candidate in seven
 * takes one of its values from anywhere in the range, often from an end. Candidates that tie
 * count as one, so where one value switches the other parameters off, those are still learnt
 * from the rest.
 *
 * The answer is the average of the generations' means, not the best trial. The last 6% of the
 * budget races it against the starting values, the last generation's winner, and itself with the
 * parameters that did not matter put back. It takes a clear lead to replace it. From about 1,000
 * matches, a larger budget begins with the matches of a smaller one. */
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
