/* The matches by which `desc check` vets a strategy. */
#pragma once

#include "arena/contest/contest.h"
#include "arena/match/result.h"

typedef struct trial {
    const char *check;              /* the line of the report that it counts towards */
    size_t grid;                    /* in the contest's grids */
    const char *const *assignments; /* settings of its own, ending in NULL */
    settings settings;
    match_result first, second;
} trial;

typedef struct trial_list {
    contest *games;
    trial *items; /* those of one check are together */
    size_t count;
} trial_list;

/* Adds the awkward grids to the contest's own, and plays its one entrant through every trial
 * twice. Free `trials` even after a failure. */
bool trials_play(contest *games, trial_list *trials, desc_error *error);
void trials_free(trial_list *trials);
