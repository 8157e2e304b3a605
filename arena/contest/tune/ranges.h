/* Which of an entrant's parameters are tuned, and over what range.
 *
 * Either end of LOW..HIGH may be left out. An unbounded end is brought in to 10,000 times the
 * starting value, or to 10,000 from zero. The scale is logarithmic if the range reaches beyond
 * 20 times its smallest size or, if it holds zero, its starting value. */
#pragma once

#include "arena/contest/tune/axis.h"
#include "arena/intake/entrants/roster.h"

typedef struct ranges {
    size_t count;
    axis axes[MAX_PARAMS];
    size_t params[MAX_PARAMS]; /* the entrant's parameter for each axis, in ascending order */
} ranges;

/* Each word is PARAM or PARAM=LOW..HIGH; no words mean every parameter that has a choice. */
bool ranges_parse(const entrant *player, char *const *words, int count, ranges *tuned,
                  desc_error *error);
