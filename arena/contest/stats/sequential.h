/* Whether paired differences have a mean of zero, by a test that may be repeated as they arrive.
 * docs/comparing.md says what it assumes. */
#pragma once

#include <stdbool.h>

#include "arena/contest/stats/paired.h"

enum {
    /* What has not happened in n trials may still, at 95%, happen 3 times in n. */
    RULE_OF_THREE = 3,
    /* So this many are needed to rule out a loss that comes once in 20. */
    ENOUGH_PAIRS = 60,
};

/* `full_loss` is about the largest difference that there could be, and is above 0. With `is_last`,
 * no more pairs can come. */
comparison compare_sequential(const double *differences, size_t count, double full_loss,
                              bool is_last);
