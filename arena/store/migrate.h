/* Bringing a database to the current schema. A new file is at version 0, and takes every step. */
#pragma once

#include "arena/store/store.h"

enum { APPLICATION_ID = 0x44455343 /* "DESC" */ };

/* False if a file of this version is too new to be used. */
bool migrate_check_version(uint32_t version, desc_error *error);

bool migrate_is_needed(store *db);

/* Takes the steps that are missing, all of them or none. */
bool migrate(store *db, desc_error *error);
