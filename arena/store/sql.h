/* SQL for the files of this folder. The first failure is kept, and makes all that follows do
 * nothing, so a run of statements needs one check at its end: sql_ok or sql_commit.
 *
 * `types` has a letter for each value to bind: i for int64_t, t for text (or NULL), b for a
 * desc_bytes pointer. Statements are cached by the address of their text, so it must be a literal.
 */
#pragma once

#include <sqlite3.h>

#include "arena/base/digest.h"
#include "core/formats/file.h"

typedef struct cached_statement {
    const char *text;
    sqlite3_stmt *statement;
} cached_statement;

typedef struct store {
    sqlite3 *connection;
    char *path;
    bool is_copy;        /* the connection is to a temporary copy of `path` */
    bool temporary;      /* and that is because `path` cannot be written */
    bool has_new_secret; /* its migration made the secret behind the pseudonyms */
    int lock;            /* a descriptor of the file, or -1 */
    cached_statement *cache;
    size_t cache_count;
    bool failed;
    desc_error failure;
} store;

/* Step it with sql_row to its end, or else give it to sql_done: until then it locks out writers. */
sqlite3_stmt *sql_query(store *db, const char *text, const char *types, ...);
bool sql_row(store *db, sqlite3_stmt *query);
void sql_done(sqlite3_stmt *query);

/* Runs a statement, and returns the first value of its first row, or 0. */
int64_t sql_run(store *db, const char *text, const char *types, ...);
/* Runs a statement whose text is not a literal. ?1 stands for integers[0], and so on. */
void sql_run_uncached(store *db, const char *text, const int64_t *integers);
/* Runs several statements that take no values. */
void sql_script(store *db, const char *text);

/* Replaces a schema of `db`, such as "main", with the whole of `original`. */
void sql_copy_database(store *db, const char *schema, store *original);

/* The columns of a table of `main` that are not in `except`, which has ", " between its items. Each
 * is quoted, and follows ", " and `prefix`. The caller frees it. */
char *sql_other_columns(store *db, const char *table, const char *except, const char *prefix);

/* Never NULL. sql_text lasts until the next step; sql_bytes is a copy. */
const char *sql_text(sqlite3_stmt *query, int column);
desc_bytes sql_bytes(sqlite3_stmt *query, int column);
digest sql_digest(sqlite3_stmt *query, int column);
/* A copy of the text, or NULL if it is empty. */
char *sql_copy_or_null(sqlite3_stmt *query, int column);

/* Fails the store unless what was read makes sense. Returns `sane`. */
bool sql_expect(store *db, bool sane);

void sql_begin(store *db);
/* Rolls back if anything has failed. */
bool sql_commit(store *db, desc_error *error);
bool sql_ok(store *db, desc_error *error);
