/* Ranking candidates by successive halving, with common random numbers.
 *
 * The worse half is dropped and the rest play as many more, twice over. A grid on which the
 * scores scatter widely counts for less, so that luck there does not decide. That fades as later
 * generations play more grids. */
#pragma once

#include <stddef.h>

#include "arena/match/protocol/sheet.h"

/* A number for each axis; the rest are 0. */
typedef struct point {
    double at[MAX_PARAMS];
} point;

/* What is maximised. A round is one draw of the noise, such as a grid and a seed, which is the same
 * for all candidates. */
typedef struct objective {
    /* Sets scores[round * count + i] for values[i] in each of so many new rounds, and adds them to
     * `spent`. It may change `budget`. False ends the search at once. */
    bool (*measure)(struct objective *self, const point *values, size_t count, size_t rounds,
                    double *scores);
    void *context;
    int64_t budget, spent; /* in scores */
} objective;

typedef struct race {
    const point *values;
    size_t count;
    size_t stages; /* after each but the last, the worse half is dropped */
    size_t rounds; /* in each stage */

    /* Set by race_run. */
    size_t *order;  /* best first; of equals, the earlier candidate */
    size_t *played; /* how many rounds each took part in */
    double *scores; /* by candidate, then by round; each round has a scale of its own */
} race;

/* The most scores that one round in each stage can take. */
int64_t race_cost(const race *heat);

/* Candidates with the same values are measured once. Free `heat` even after a failure. */
bool race_run(race *heat, objective *goal);
void race_free(race *heat);

/* How far `who` leads `other` in the rounds that both played, in standard errors. */
double race_lead(const race *heat, size_t who, size_t other);
