/* Which parameters mattered: their main effects on how candidates ranked.
 *
 * A parameter's importance is the part of the variance in the ranks that it explains and no
 * other does. It mattered if that is more than chance at about the 1% level. */
#pragma once

#include "arena/contest/tune/race.h"

typedef struct observation {
    point values;
    size_t generation;
    double rank; /* within its generation, from -1 to 1; their mean is 0 */
} observation;

typedef struct importance {
    double explained; /* the part of the variance of the ranks, less what chance would explain */
    bool matters;     /* more than chance would explain, at about the 1% level */
} importance;

/* Observations of one generation are adjacent. Sets an importance for each axis. */
void importance_of(const observation *seen, size_t count, size_t axes, importance *each);
