/* Entrants' source files in the database. */
#pragma once

#include "arena/compile/source_set.h"
#include "arena/store/store.h"

/* Within a transaction. Returns their hash, which is "" if there are none. */
digest sources_record(store *db, const source_set *files);

/* Adds those with this hash. */
bool sources_recall(store *db, const digest *hash, source_set *files, desc_error *error);
