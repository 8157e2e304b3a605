/* A comparison that takes more grids until it is clear which is better on average. */
#pragma once

#include "arena/contest/stats/paired.h"
#include "arena/contest/tournament.h"

enum { DEFAULT_MAX_GRIDS = 1000 };

typedef void interim_viewer(const comparison *so_far, ranking measure);

/* Compares the last entrant with the first on the contest's grids, in a seeded order, or on drawn
 * ones if it has none. If `wanted.max_grids` is 0 the cap is the default one. `show` is called
 * after each batch. Free `all` even after a failure. */
bool until_clear_play(contest *games, tournament wanted, interim_viewer *show, results *all,
                      desc_error *error);
