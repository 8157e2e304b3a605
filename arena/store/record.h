/* Writing runs and matches to the database, and finding the matches that may be reused. */
#pragma once

#include "arena/inputs/grids/grid_set.h"
#include "arena/intake/entrants/roster.h"
#include "arena/match/result.h"
#include "arena/store/shard.h"
#include "arena/store/store.h"

/* What lies between a begin and the commit takes effect together or not at all. Looking things up
 * needs only record_begin_reading, which keeps no other arena from writing. */
void record_begin(store *db);
void record_begin_reading(store *db);
bool record_commit(store *db, desc_error *error);

/* The rules and the limits, as they stand in the keys of stored results. */
typedef struct settings_key {
    char *rules, *limits;
} settings_key;
settings_key settings_key_of(const settings *under);
void settings_key_free(settings_key *key);

/* All that decides a match. Everything is borrowed. */
typedef struct match_key {
    const plugin_image *plugin;
    const char *params;
    const settings_key *settings;
    const named_grid *grid;
    int64_t repeat;
    uint64_t seed;
} match_key;

/* The id of a stored match that may be reused, or 0. Where it has been played more than once, a
 * place in a run gets the result that it had before, so that a rerun changes nothing. */
int64_t record_find(store *db, const match_key *key, const match_place *place);
/* All of a stored match's result. */
match_result record_result(store *db, int64_t match);
/* Adds the match, with its plugin and grid, and returns its id. */
int64_t record_match(store *db, const match_key *key, const match_result *result);
/* Makes a stored match part of a run. */
void record_place(store *db, const match_place *place, int64_t match, bool reused);

typedef struct run_plan {
    const char *command; /* "run", "compare" or "play" */
    const settings *settings;
    const roster *entrants;
    const grid_set *grids;
    shard shard;
    const char *tag;         /* or NULL */
    size_t max_grids;        /* of a sequential comparison; otherwise 0 */
    const mark_scale *scale; /* or NULL */
    int32_t max_cells; /* of the largest file that such a comparison may come to; otherwise 0 */
} run_plan;

/* Adds a run with no matches yet, in a transaction of its own. */
bool record_run(store *db, const run_plan *plan, int64_t *run, desc_error *error);
/* Adds the plan's grids from number `first` on. */
bool record_more_grids(store *db, const run_plan *plan, int64_t run, size_t first,
                       desc_error *error);

/* Sets the bound of each grid for which one is stored under these rules. record_run stores them. */
bool recall_bounds(store *db, const settings *under, grid_set *grids, desc_error *error);
