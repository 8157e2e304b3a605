/* Every entrant on every grid, stored as a run. */
#pragma once

#include "arena/contest/contest.h"
#include "arena/store/results.h"

enum { MAX_MATCHES = 10000000 };

typedef struct tournament {
    const char *label;    /* for the list of runs: "run" or "compare" */
    batch_mode mode;      /* PLAY_NEW or PLAY_FRESH */
    shard shard;          /* the part to play */
    size_t max_grids;     /* for until_clear_play; otherwise 0 */
    int32_t max_cells;    /* the same: see run_plan */
    const bool *is_fresh; /* NULL, or for each entrant whether it plays again in any mode */
} tournament;

/* Plays it, and reads the run back. Free `all` even after a failure. */
bool tournament_play(contest *games, const tournament *wanted, results *all, desc_error *error);

/* Adds to the run in `all` the grids that the contest has gained since, plays them, and reads it
 * back again. A zeroed `all` starts a run. */
bool tournament_extend(contest *games, const tournament *wanted, results *all, desc_error *error);
