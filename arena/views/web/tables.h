/* The data behind a report's tables, in the shapes of assets/data.js. What is returned is a new
 * reference. */
#pragma once

#include <jansson.h>

#include "arena/contest/stats/standings.h"

enum { MAX_LISTED_FAULTS = 100 };

/* A Gap, or null if no grid was compared. */
json_t *tables_gap(comparison gap);

/* A Placing for each entrant, best first. */
json_t *tables_placings(const results *all);

/* A Standing for each entrant, best first. They tell nothing of any one grid. */
json_t *tables_standings(const results *all, const standing *standings);

/* A Rejection for each entrant that was not ranked. */
json_t *tables_rejected(const results *all, bool with_details);

/* A Grid for each grid. */
json_t *tables_grids(const results *all);

/* A Row of the heat map for each entrant. NULL on failure. */
json_t *tables_heat_map(store *db, const results *all, const int64_t *worst_repeats,
                        desc_error *error);

/* Incidents for each entrant: its first MAX_LISTED_FAULTS of each kind. NULL on failure. */
json_t *tables_incidents(store *db, const results *all, desc_error *error);
