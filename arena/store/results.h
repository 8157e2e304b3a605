/* A stored run, read back: its totals, its matches one by one, and any of them as a replay. Names,
 * details and rejections are other people's text. */
#pragma once

#include "arena/inputs/config/settings.h"
#include "arena/intake/submission_facts.h"
#include "arena/match/replay.h"
#include "arena/store/shard.h"
#include "arena/store/store.h"

/* Some kind of trouble: how often it came, and its first instance. */
typedef struct incidents {
    int64_t count;
    match_place first;
    desc_outcome outcome;
    char *words; /* NULL while the count is 0 */
} incidents;

typedef struct entrant_totals {
    char *name;
    submission_facts submitted;
    int64_t total, matches, crunched, cpu_us;
    int64_t most_cpu_us; /* for one match */
    incidents faults;
    incidents warnings;   /* trouble after the game's end */
    incidents near_limit; /* within 20% of the CPU limit */
} entrant_totals;

typedef struct grid_facts {
    char *name;
    char *family; /* "other" if it is not known */
    int32_t rows, cols, spam;
    int64_t idle; /* the score of not moving */
    bool has_bound;
    int64_t bound;
} grid_facts;

/* One entrant on one grid, over the repeats. */
typedef struct cell_totals {
    int64_t total;
    int64_t floored_total; /* with no match counted below `idle`, as share counts them */
    int32_t matches, faults;
} cell_totals;

typedef struct rejected_entrant {
    char *name, *rejection;
    submission_facts submitted;
} rejected_entrant;

typedef struct results {
    int64_t run;
    char *command; /* "run", "compare", "merge" or "play" */
    char *started; /* UTC, as in 2026-01-31 23:59:00 */
    settings settings;
    shard shard;       /* its index is 0 after a merge */
    size_t max_grids;  /* the cap, if grids were added until the verdict was clear; otherwise 0 */
    int32_t max_cells; /* of the largest file among the grids that could be added; otherwise 0 */
    entrant_totals *entrants; /* in the order of entry */
    grid_facts *grids;
    rejected_entrant *rejected;
    size_t entrant_count, grid_count, rejected_count;
    string_list passed_over; /* what was in a folder of entrants, but belonged to none */
    cell_totals *cells;      /* see results_cell */
    incidents by_chance;     /* results that the machine may be to blame for */
    int64_t played, reused, reused_timeouts;
    int64_t missing; /* of the whole tournament: left to other shards, or by an interrupt */
} results;

/* Free `out` even after a failure. */
bool results_load(store *db, int64_t run, results *out, desc_error *error);
void results_free(results *all);

static inline const cell_totals *results_cell(const results *all, size_t who, size_t grid) {
    return &all->cells[who * all->grid_count + grid];
}

/* Calls `visit` for each match, by entrant, grid and repeat. The result is lent, and has no
 * commentary. It has its `data`, but its moves and output only if moves are asked for. `visit`
 * may be slow and may use the store: no lock is held meanwhile. */
typedef void match_visitor(void *context, const match_place *place, const match_result *result);
bool results_each_match(store *db, const results *all, bool with_moves, match_visitor *visit,
                        void *context, desc_error *error);

/* Fails if that match is missing from the run. Free `match` in either case. */
bool results_replay(store *db, const match_place *place, replay *match, desc_error *error);
