/* Whether one entrant of a run, B, is better than another, A, and where it is worse. */
#pragma once

#include "arena/contest/stats/groups.h"
#include "arena/contest/stats/standings.h"

enum { MAX_REGRESSIONS = 5 };

typedef struct regression {
    size_t grid;
    double loss;    /* by the measure that ranks */
    int64_t repeat; /* the one in which B lost most */
} regression;

/* B less A, in one measure. */
typedef struct answers {
    /* Does B lead on typical grids? With too few of them, its interval in points is the widest that
     * the rules allow. */
    comparison typical;
    comparison average; /* is B better on average, rare failures included? */
    /* The last two are NaN and 0 unless one leads, and the average is unclear. The worst possible
     * loss on one grid in `rare_loss` would then cancel the lead. */
    double rare_loss;
    size_t grids_needed; /* to settle the average: an estimate, and 0 too if over MAX_GRIDS */
} answers;

/* It points into the results, and owns nothing. */
typedef struct head_to_head {
    const results *all;
    size_t a, b;   /* the same if one strategy was named twice */
    answers total; /* in points */
    answers share; /* has no pairs without bounds */
    regression worst[MAX_REGRESSIONS];
    size_t regression_count;
    grouping groups; /* the caller's to set and to free, if it wants them shown */
} head_to_head;

/* Only the `average` of its answers. It stays valid however often a growing run is tested. */
comparison compare_on_average(const results *all, size_t a, size_t b, ranking measure);

head_to_head head_to_head_between(const results *all, size_t a, size_t b);

/* A is the run's first entrant, and B its last. */
static inline head_to_head head_to_head_of(const results *all) {
    return head_to_head_between(all, 0, all->entrant_count - 1);
}

/* Fills in `worst`, from the stored matches. */
bool head_to_head_find_regressions(head_to_head *pair, store *db, desc_error *error);

static inline const answers *head_to_head_by(const head_to_head *pair, ranking measure) {
    return measure == RANK_BY_SHARE ? &pair->share : &pair->total;
}

/* The answers that give the verdict: by the run's `rank_by`. */
static inline const answers *head_to_head_decisive(const head_to_head *pair) {
    return head_to_head_by(pair, pair->all->settings.rank_by);
}
