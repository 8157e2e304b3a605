/* How a strategy's versions score on the matches that they have in common. */
#pragma once

#include "arena/contest/stats/paired.h"
#include "arena/store/common_matches.h"

typedef struct version_score {
    size_t group; /* from 1; if 0 it is not judged, and the rest is not set */
    int64_t total, faults, most_cpu_us;
    double mean, share; /* the share is NaN if no grid has a bound */
    double merit;       /* one of those two, as rank_by says */
    comparison change;  /* of its merit since the one before in its group; the first has no pairs */
} version_score;

typedef struct trend {
    common_matches
        *bases; /* of each group of versions that have matches in common, largest first */
    size_t group_count;
    version_score *scores; /* by version, from 1 */
    size_t best;           /* of the first group, and of equals the oldest; 0 if none is judged */
} trend;

/* Free `out` even after a failure. */
bool trend_load(store *db, const history *of, trend *out, desc_error *error);
void trend_free(trend *all);
