/* How a strategy's versions score on the matches that they have in common. */
#pragma once

#include "arena/contest/stats/paired.h"
#include "arena/store/common_matches.h"

typedef struct version_score {
    bool judged; /* if not, the rest is not set */
    int64_t total, faults;
    double mean, share; /* the share is NaN if no grid has a bound */
    double merit;       /* one of those two, as rank_by says */
    comparison change;  /* of its merit since the last judged version; the first has no pairs */
} version_score;

typedef struct trend {
    common_matches basis;
    version_score *scores; /* by version, from 1 */
    size_t best;           /* of equals the oldest; 0 if none is judged */
} trend;

/* Free `out` even after a failure. */
bool trend_load(store *db, const history *of, trend *out, desc_error *error);
void trend_free(trend *all);
