/* What the store needs of the SQLite that it runs with, which may not be the one it was built with.
 */
#pragma once

#include "core/base/error.h"

/* 3.35 brought RETURNING, and 3.37 sqlite3_total_changes64. .make/deps.sh reads this line. */
#define MIN_SQLITE_VERSION 3037000

/* To be asked before any database is opened, since a statement that an older library does not
 * understand fails just as one on a damaged file does. */
bool sqlite_library_check(desc_error *error);
