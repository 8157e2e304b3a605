/* Keeping things out of a report. Temporary tables and views take the place of the stored ones, so
 * every reader sees only what may be published, and no view has to know. */
#pragma once

#include "arena/store/store.h"

typedef struct redaction {
    bool anonymous;    /* pseudonyms, in an order of their own */
    bool secret_grids; /* no name of a grid */
} redaction;

/* Only the columns that redact.c lists stay readable, with absolute paths cut short. With either
 * option, what was passed over and all text that an entrant could have written are withheld, since
 * it may say anything. Call it once; `db` then serves only to read `run`. */
bool store_redact(store *db, int64_t run, redaction what, desc_error *error);

/* How many of the run's grids were ever given to this database as secret, in that run or not. */
bool store_count_secret_grids(store *db, int64_t run, int64_t *count, desc_error *error);

/* `text` with only the last part of each absolute path, for the caller to free. Folders above
 * `known`, which may be NULL, are recognised even if they have spaces in their names. */
char *redact_paths(const char *text, const char *known);
