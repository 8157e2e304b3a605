/* Bringing a database to the current schema. A new file is at version 0, and takes every step.
 *
 * A migrated file lacks what its release did not store. Rows of version 1 have no sources,
 * files, compiler messages or kind of rejection; a grid's family is taken from its name, and
 * figures from the output that was kept. Runs up to version 7 have the version 0.1.0 and no
 * compiler, and a fault that quoted its entrant has no wording for anonymous reports. Where
 * entrants shared a build under different file names, those names become underscores. Namesakes
 * who shared a pseudonym each get another. */
#pragma once

#include "arena/store/sql.h"

enum { APPLICATION_ID = 0x44455343 /* "DESC" */ };

/* False if a file of this version is too new to be used. */
bool migrate_check_version(uint32_t version, desc_error *error);

bool migrate_is_needed(store *db);

/* Takes the steps that are missing, all of them or none. */
bool migrate(store *db, desc_error *error);
