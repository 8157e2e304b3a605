/* Joining the shards of one tournament into a run.
 *
 * It takes the latest tournament of each file. Of two results for one match it keeps the first,
 * unless the machine may be to blame for that one, and warns if they differ. A new tournament
 * goes into a database whose latest run is another sharded one only with all its shards at once. */
#pragma once

#include "arena/store/results.h"

/* Adds the latest tournament of each file to `db`, and gives the run that they are now part of. All
 * files are checked before anything is added. Of two results for one match the first is kept, with
 * a warning if they differ. */
bool merge_shards(store *db, char *const *paths, size_t count, int64_t *run, desc_error *error);

/* The shards that still have matches missing, as in "2,5-7", for the caller to free. */
bool merge_missing_shards(store *db, const results *all, char **missing, desc_error *error);
