/* What a run is called: its number, or a tag. */
#pragma once

#include "arena/store/store.h"

/* Refuses what could be read as something else in `desc report TAG` or in NAME@TAG. */
bool tag_check(const char *tag, desc_error *error);

/* The run with this number, or the latest with this tag. Without a name it is the latest
 * tournament, or the latest comparison or tuning if there is none; a single match is neither. It is
 * a failure that there is no such run. */
bool run_resolve(store *db, const char *name, int64_t *run, desc_error *error);

/* The same for what may be published. Without a name it says on standard error which run it took,
 * and names any earlier one that had more entrants. */
bool run_resolve_aloud(store *db, const char *name, int64_t *run, desc_error *error);

/* Says so if the run has taken its tag from a different tournament. */
void run_mention_moved_tag(store *db, int64_t run);
