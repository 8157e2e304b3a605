/* The matches that a strategy's versions have in common: on the same grids and seeds, under the
 * same rules and limits, and with the same parameters given.
 *
 * The largest group of versions that has such matches comes first. Between groups of one size,
 * matches without parameters decide, and then the most grids. The versions that are left form
 * further groups in the same way. A version that has only been watched or tuned does not narrow
 * the choice, and has no score unless it has all of a group's matches. Versions are judged by
 * the rank_by of the latest run among those matches. */
#pragma once

#include "arena/inputs/config/settings.h"
#include "arena/store/history.h"

/* One version on one grid. */
typedef struct common_cell {
    int64_t total, matches, faults;
    int64_t most_cpu_us;
    int64_t floored_total; /* as in cell_totals */
} common_cell;

typedef struct common_grid {
    int32_t spam;
    bool has_bound;
    int64_t bound;
    common_cell *cells; /* by version, from 1; without matches if that version is not judged */
} common_grid;

typedef struct common_matches {
    common_grid *grids;
    size_t grid_count; /* 0 if they have nothing in common, and then the rest is not set */
    settings settings; /* of the latest run among them */
    char *overrides;
} common_matches;

/* Those of the largest group of versions that has any, leaving out each version for which
 * `is_taken` (by version, from 1) is set. Of several such, it takes those without parameters and
 * then those with the most grids. A version that was in no tournament, while others were, does not
 * narrow the choice, and is judged only if it has every match. A group has at least two, unless
 * only one version was in a tournament. Free `out` even after a failure. */
bool common_matches_load(store *db, const history *of, const bool *is_taken, common_matches *out,
                         desc_error *error);
void common_matches_free(common_matches *all);
