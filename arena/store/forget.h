/* Removing a strategy or a run from the database, so that nothing of it is left in the file. */
#pragma once

#include "arena/store/entries.h"

typedef struct forgotten {
    int64_t entries, runs, matches, builds, source_files, grids;
    int64_t shared_builds; /* kept, because others use them */
} forgotten;

/* Each takes out what only these entries, or only that run, used. A run that is left without
 * entrants goes too. */
bool forget_entries(store *db, const entry_list *unwanted, forgotten *gone, desc_error *error);
bool forget_run(store *db, int64_t run, forgotten *gone, desc_error *error);

/* The tournament whose shards were merged into `run`, or "" if it was not merged. */
digest forget_merged_tournament(store *db, int64_t run);
/* Every shard of it that the file holds. */
bool forget_shards(store *db, const digest *tournament, forgotten *gone, desc_error *error);
