/* Looking things up in earlier runs. Finding nothing is no failure. */
#pragma once

#include "arena/inputs/entrants/roster.h"
#include "arena/inputs/grids/grid_set.h"
#include "arena/store/shard.h"
#include "arena/store/store.h"

bool recall_settings(store *db, int64_t run, settings *found, desc_error *error);

/* The scale that the run was given, which may be empty. */
bool recall_scale(store *db, int64_t run, mark_scale *found, desc_error *error);

/* What a run keeps of an entrant besides its `results`. */
typedef struct entrant_record {
    char *bundled_as;         /* the bundled strategy that it is, or "" */
    char *messages;           /* the compiler's, for its author; may be "" */
    rejection_kind rejection; /* NOT_REJECTED also where an older release kept no kind */
} entrant_record;

/* `count` records, by position. Free them even after a failure. */
bool recall_entrants(store *db, int64_t run, size_t count, entrant_record **records,
                     desc_error *error);
void entrant_records_free(entrant_record *records, size_t count);

typedef struct run_summary {
    int64_t run, entrants, grids, repeats, matches;
    char *command, *started, *tag; /* the tag may be "" */
    shard shard;
} run_summary;

/* Oldest first, without single matches. Free the list even after a failure. */
bool recall_runs(store *db, run_summary **runs, size_t *count, desc_error *error);
void run_summaries_free(run_summary *runs, size_t count);

/* What is 0 or NULL fits anything. */
typedef struct match_query {
    int64_t run;
    const char *entrant_name, *grid_name;
    const entrant *same_build; /* its plugin and parameters */
    const digest *grid_hash;
    int64_t repeat;
    bool as_in_run; /* a name such as mine@best means what it did then, and not what it does now */
} match_query;

/* In the latest run that has such a match; `found->run` is 0 if none has. */
bool recall_match(store *db, const match_query *wanted, match_place *found, desc_error *error);

/* Adds the grid that last had this name or path, if one did. */
bool recall_grid(store *db, const char *name, grid_set *grids, desc_error *error);
