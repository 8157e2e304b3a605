/* The table of competitors, and which of them a name means. */
#pragma once

#include "arena/inputs/typed_name.h"
#include "arena/intake/competitor.h"
#include "core/base/error.h"

typedef struct store store;
typedef struct sqlite3_stmt sqlite3_stmt;

/* ---- Finding one ---- */

typedef struct name_scope {
    const char *folder; /* that a path starts from */
    int64_t run;        /* only its entrants count; 0 for all */
    /* Of several namesakes none is preferred. Otherwise the bundled strategy is, and then the file
     * in `folder`. */
    bool strict;
} name_scope;

/* typed_name_parse, where the names that are known are those of stored competitors. */
typed_name stored_name_parse(store *db, const char *text);

/* `name` is a name, a path, a student's id or a key. Finding none is no failure, and leaves the id
 * 0; a name that fits several is one, and lists them. Free `found` in either case. */
bool competitor_resolve(store *db, const char *name, const name_scope *scope, competitor *found,
                        desc_error *error);

/* Adds to the error the stored competitors that `name` may have meant; false. */
bool competitors_suggest(store *db, const char *name, desc_error *error);

/* The id of its row, or 0. */
int64_t competitor_find(store *db, const competitor *who);
/* Zeroed for the id 0. */
competitor competitor_load(store *db, int64_t id);

/* Of a query that selects the id and then these. */
#define COMPETITOR_COLUMNS "kind, name, location, platform, student_id"
competitor competitor_of_row(store *db, sqlite3_stmt *row);
/* The same, from another database. If that is in a .desc folder, its files are that project's. */
competitor competitor_of_foreign_row(store *db, sqlite3_stmt *row, const char *database);

/* ---- Adding some ---- */

/* The id of its row, which is added if need be. A student's name is brought up to date. */
int64_t competitor_record(store *db, const competitor *who);

/* Gives the entrants of these runs their pseudonyms, and each new competitor among them the names
 * that it keeps from now on: its pseudonym and that of its feedback file. */
void competitors_give_names(store *db, int64_t first_run, int64_t last_run);

/* Defines the SQL functions sha256(TEXT) and stored_location(PATH). */
void competitors_define_functions(store *db);
