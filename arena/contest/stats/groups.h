/* A stored run, broken down into groups of grids. Every entrant has the same grids in a group, so
 * standings and comparisons work on it as on a whole run.
 *
 * A file's family is that in its "; desc gen" comment; other bundled grids are "handmade", and
 * the rest "other". A grid's figure is the mean over all its matches that printed it, whichever
 * entrant's they are. Up to six distinct numbers get a group each. More are put in up to four
 * ranges, of about as many grids each. */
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
