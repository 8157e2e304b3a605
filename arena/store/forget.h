/* Removing a competitor or a run from the database, so that nothing of it is left in the file.
 * The store must have been opened with STORE_EXCLUSIVE.
 *
 * A run that is left without entrants goes, and its number is never used again. A build or a
 * match that another entrant shares stays, without the forgotten file's name. Versions are
 * numbered afresh if one of them goes with its only run. */
#pragma once

#include "arena/base/digest.h"
#include "arena/store/competitors.h"

typedef struct forgotten {
    int64_t entrants, runs, matches, builds, source_files, grids;
    int64_t shared_builds; /* kept, because others use them */
} forgotten;

/* Each takes out what only that competitor, or only that run, used. A run that is left without
 * entrants goes too. forget_purge must follow; until then the file notes a hash of `request`. */
bool forget_competitor(store *db, int64_t id, const char *request, forgotten *gone,
                       desc_error *error);
bool forget_run(store *db, int64_t run, const char *request, forgotten *gone, desc_error *error);

/* The tournament whose shards were merged into `run`, or "" if it was not merged. */
digest forget_merged_tournament(store *db, int64_t run);
/* Every shard of it that the file holds. */
bool forget_shards(store *db, const digest *tournament, const char *request, forgotten *gone,
                   desc_error *error);

/* Whether rows went at that request, and the file has not been purged since. */
bool forget_is_unfinished(store *db, const char *request);
/* Rewrites the file if rows have gone, since freed or rearranged pages may hold old copies. */
bool forget_purge(store *db, desc_error *error);
