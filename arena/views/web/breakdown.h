/* The data behind a report's groups and its comparisons of two entrants, in the shapes of
 * assets/data.js. Both tell of the grids. */
#pragma once

#include <jansson.h>

#include "arena/contest/stats/standings.h"
#include "arena/grade/curve.h"

/* Sets "groupings" and "comparisons" in `details`. `group_by` is NULL, or the grouping to put
 * first, as for grouping_of. */
bool breakdown_add(json_t *details, store *db, const results *all, const standing *standings,
                   const char *group_by, const anchor_list *anchors, desc_error *error);
