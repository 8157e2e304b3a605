/* Tuning an entrant's parameters, and checking the answer on grids that were held out. */
#pragma once

#include "arena/contest/stats/head_to_head.h"
#include "arena/contest/tune/optimiser.h"
#include "arena/contest/tune/trials.h"

enum { DEFAULT_TUNING_MATCHES = 3000 };

typedef struct tuning_plan {
    ranges tuned;
    batch_mode mode; /* PLAY_NEW or PLAY_FRESH */
    int64_t max_matches;
    int64_t max_us; /* or 0 */
} tuning_plan;

typedef struct tuning {
    optimum best;
    char *strategy;    /* with the best values, to be named on a command line */
    bool is_unchanged; /* they are the starting values */
    int64_t matches;   /* of the search, reused ones included */
    size_t grids;      /* that the search played on */
    trial_faults faults;
    char *faulty_strategy; /* as `strategy`, with the values of the first fault; or NULL */
    results run; /* of the starting values, then of the best; there is none if they are the same */
    head_to_head check; /* points into it */
    bool is_held_out;   /* the check's grids are not the search's */
} tuning;

/* The contest has one entrant, and no grids yet. Free `found` even after a failure. */
bool tune(contest *games, const tuning_plan *plan, tuning *found, desc_error *error);
void tuning_free(tuning *found);
