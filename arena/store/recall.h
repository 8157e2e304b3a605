/* Looking things up in earlier runs. Finding nothing is no failure.
 *
 * After --fresh, one match can have several results. A run takes the one that the same
 * competitor had last: under the same command if there is one, and else in any run. So the same
 * command gives the same standings, whatever has been played in between. */
#pragma once

#include "arena/inputs/grids/grid_set.h"
#include "arena/intake/entrants/roster.h"
#include "arena/store/shard.h"
#include "arena/store/store.h"

bool recall_settings(store *db, int64_t run, settings *found, desc_error *error);

/* Adds the run's grids, in its order. */
bool recall_run_grids(store *db, int64_t run, grid_set *grids, desc_error *error);

/* What a run keeps of an entrant besides its `results`. */
typedef struct entrant_record {
    competitor who;
    bool is_bundled;          /* it plays a bundled strategy */
    char *pseudonym;          /* see store_keep_pseudonyms */
    char *feedback_name;      /* the same in every run, and no other competitor's */
    char *messages;           /* the compiler's, for its author; may be "" */
    digest sources;           /* for sources_recall; "" if none are kept */
    rejection_kind rejection; /* NOT_REJECTED also where an older release kept no kind */
    submission_facts doubts;  /* only `other_strategies`, `only_starter` and `team` */
} entrant_record;

/* `count` records, by position. Free them even after a failure. */
bool recall_entrants(store *db, int64_t run, size_t count, entrant_record **records,
                     desc_error *error);
void entrant_records_free(entrant_record *records, size_t count);

typedef struct run_summary {
    int64_t run, entrants, grids, repeats, matches;
    char *command, *started, *version;
    char *tag, *compiler; /* each may be "" */
    shard shard;
} run_summary;

/* Oldest first, without single matches. Free the list even after a failure. */
bool recall_runs(store *db, run_summary **runs, size_t *count, desc_error *error);
void run_summaries_free(run_summary *runs, size_t count);

/* The entrants that a typed name can mean. */
typedef enum entrant_search {
    AS_TYPED, /* the one with those parameters and that version, where mine@best is as it was */
    OR_ONLY_VARIANT, /* and failing that, "planner" finds planner:effort=1, if that is the only one
                      */
} entrant_search;

/* Sets its position in the run, or -1. With `only`, no other competitor counts. */
bool recall_entrant(store *db, int64_t run, const char *text, const competitor *only,
                    entrant_search how, int64_t *position, desc_error *error);

/* What is 0 or NULL fits anything. */
typedef struct match_query {
    int64_t run;
    const char *strategy; /* as it was typed */
    const char *grid_name;
    const entrant *same_build; /* its plugin and parameters */
    const digest *grid_hash;
    int64_t repeat;
    bool as_in_run; /* a name such as mine@best means what it did then, and not what it does now */
} match_query;

/* In the latest run that has such a match; `found->run` is 0 if none has. */
bool recall_match(store *db, const match_query *wanted, match_place *found, desc_error *error);

/* What stood for a match's entrant and grid on the command line. All are NULL if the entrant was
 * not named by a path, or `db` is redacted. */
typedef struct match_operands {
    char *path, *strategy; /* without and with its parameters */
    char *grid;
} match_operands;
match_operands recall_operands(store *db, const match_place *place);
void match_operands_free(match_operands *typed);

/* Whether a grid with these cells was ever given to the database as secret. */
bool recall_is_secret(store *db, const desc_grid *grid);

/* Adds the grid that last had this name or path, if one did. */
bool recall_grid(store *db, const char *name, grid_set *grids, desc_error *error);
