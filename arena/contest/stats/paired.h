/* Whether paired differences are centred on zero, by a sign-flip permutation test.
 *
 * It assumes only that the differences are symmetric, so it holds for heavy tails, where Student's
 * t loses its power. The interval is every centre that the same test does not reject at 5%, so the
 * verdict and the interval cannot disagree. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* With fewer pairs even a clean sweep is too likely by chance: 2 in 2^5. */
enum { MIN_DECISIVE_PAIRS = 6 };

typedef enum verdict { VERDICT_UNCLEAR, VERDICT_BETTER, VERDICT_WORSE } verdict;

typedef struct comparison {
    size_t pairs, wins, ties, losses;
    double mean;      /* 0 if there are no pairs */
    double low, high; /* the 95% interval */
    verdict verdict;
} comparison;

/* The same differences in the same order always give the same answer. With fewer than
 * MIN_DECISIVE_PAIRS the interval is infinite. */
comparison compare_paired(const double *differences, size_t count);

/* For any test: the counts and the mean, with an infinite interval. */
comparison comparison_start(const double *differences, size_t count);
comparison comparison_divided(comparison of, int64_t divisor);
verdict verdict_of_interval(const comparison *of);

const char *verdict_name(verdict which);

/* What the text calls a result of compare_paired: "leads", "trails", "unclear" or "too few grids".
 */
const char *typical_in_words(const comparison *typical);
