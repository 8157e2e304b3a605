/* Names to publish in the place of entrants' own. They come from a secret that is made with each
 * database, so they stay the same within it, and the names alone do not give them. */
#pragma once

#include "arena/base/digest.h"
#include "arena/store/store.h"

typedef struct pseudonym_key {
    digest secret;
} pseudonym_key;

/* An older file has no secret, and is migrated to get one even if `db` is only for reading. */
bool pseudonym_key_load(store *db, pseudonym_key *key, desc_error *error);

/* Of an entrant's name in a run, for the caller to free. A bundled strategy keeps its own
 * name, but not a student's file that is called the same: `location` tells them apart. */
char *pseudonym_of(const pseudonym_key *key, const char *name, const char *location);
