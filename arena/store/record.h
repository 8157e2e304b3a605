/* Writing a run and its matches to the database. */
#ifndef ARENA_STORE_RECORD_H
#define ARENA_STORE_RECORD_H

#include "arena/inputs/entrants/roster.h"
#include "arena/inputs/grids/grid_set.h"
#include "arena/match/result.h"
#include "arena/store/shard.h"
#include "arena/store/store.h"

/* All borrowed, for as long as the recorder lasts. */
typedef struct run_plan {
    const char *command; /* "run", "compare" or "play" */
    const settings *settings;
    const roster *entrants;
    const grid_set *grids;
    shard shard;
} run_plan;

typedef struct recorder recorder;

/* Writes go between these two, and take effect together or not at all. */
void record_begin(store *db);
bool record_commit(store *db, desc_error *error);

/* Adds the run, with its plugins and grids. */
recorder *record_run(store *db, const run_plan *plan);
int64_t recorder_run(const recorder *run);
void recorder_free(recorder *run);

/* Adds a stored match to the run, if there is one that may be reused. */
bool record_reuse(recorder *run, const match_place *place);
void record_match(recorder *run, const match_place *place, const match_result *result);

/* Sets the bound of each grid for which one is stored under these rules. record_run stores them. */
bool recall_bounds(store *db, const settings *under, grid_set *grids, desc_error *error);

#endif
