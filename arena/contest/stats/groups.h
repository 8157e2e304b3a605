/* A stored run, broken down into groups of grids. Every entrant has the same grids in a group, so
 * standings and comparisons work on it as on a whole run. */
#pragma once

#include "arena/store/results.h"

typedef struct group {
    char *name;
    double low, high; /* the least and the greatest value in a range; otherwise NaN */
    results part;     /* borrows from the run; of an entrant's totals only the score and counts of
                         matches and faults */
} group;

typedef struct grouping {
    const char *by; /* NULL for none */
    group *items;
    size_t count;
} grouping;

/* `by` is "family", "size", "spam", the name of a [DATA] figure, or NULL for no groups. Free `out`
 * before the run, and even after a failure. */
bool grouping_of(store *db, const results *all, const char *by, grouping *out, desc_error *error);
void grouping_free(grouping *groups);
