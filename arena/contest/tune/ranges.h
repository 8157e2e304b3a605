/* Which of an entrant's parameters are tuned, and over what range. */
#pragma once

#include "arena/contest/tune/axis.h"
#include "arena/inputs/entrants/roster.h"

typedef struct ranges {
    size_t count;
    axis axes[MAX_PARAMS];
    size_t params[MAX_PARAMS]; /* the entrant's parameter for each axis, in ascending order */
} ranges;

/* Each word is PARAM or PARAM=LOW..HIGH; no words mean every parameter that has a choice. */
bool ranges_parse(const entrant *player, char *const *words, int count, ranges *tuned,
                  desc_error *error);
