/* Ranking the entrants of a run, and comparing two of them. The grid is the unit throughout: its
 * repeats are averaged first, or repeating a deterministic game would fake certainty. */
#pragma once

#include "arena/contest/stats/paired.h"
#include "arena/store/results.h"

typedef struct standing {
    size_t entrant; /* its position in the results */
    const entrant_totals *totals;
    int64_t rank;      /* from 1; equals share one */
    int64_t grids_won; /* where none did better */
    double mean;       /* of a match's score; NaN without matches */
    double share;      /* the mean over the grids that have a bound; NaN if none has */
    /* Its lead over the next in the standings, in the measure that they are ranked by. The last has
     * no pairs. */
    comparison lead;
} standing;

/* An item for each entrant, best first, for the caller to free. It points into `all`. */
standing *standings_of(const results *all);

/* The same without the tests, which take most of the time. */
standing *standings_without_leads(const results *all);

static inline bool standing_is_clear_of_next(const standing *of) {
    return of->lead.verdict == VERDICT_BETTER;
}

/* Its total or its share. */
static inline double standing_measure(const standing *of, ranking measure) {
    return measure == RANK_BY_SHARE ? of->share : (double)of->totals->total;
}

/* The same, of an entrant that never moves. */
double idle_measure(const results *all, ranking measure);

/* An entrant's `share`, without ranking the others. */
double mean_share(const results *all, size_t who);

/* The winner's first repeat on the grid where it scored most. False if it has no match. */
bool standings_showpiece(const results *all, const standing *standings, match_place *place);

/* NaN where no match was played; the share also where the grid has no bound. */
double cell_mean(const results *all, size_t who, size_t grid);
double cell_share(const results *all, size_t who, size_t grid);

static inline double cell_measure(const results *all, size_t who, size_t grid, ranking measure) {
    return (measure == RANK_BY_SHARE ? cell_share : cell_mean)(all, who, grid);
}

static inline const char *measure_name(ranking measure) {
    return measure == RANK_BY_SHARE ? "share" : "total";
}

/* `b` less `a`, or NaN unless both have played every repeat. Points are summed over the repeats,
 * so that they stay whole numbers and a tie among them is exact. */
double grid_difference(const results *all, size_t a, size_t b, size_t grid, ranking measure);

/* Whether `b` leads `a` on typical grids, by the sign-flip test of those differences. Its figures
 * are for one repeat. */
comparison compare_entrants(const results *all, size_t a, size_t b, ranking measure);
