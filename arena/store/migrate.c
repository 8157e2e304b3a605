/* To change the schema, write the step as migrations/N-NAME.sql, and add its line below. A step
 * runs inside a transaction, and must not begin or end one.
 *
 * A merge copies a new column without being told. A new table, a column that holds another row's
 * id, or a change to a unique key needs an entry in merge.c; a test fails as a reminder. `desc
 * forget` follows the REFERENCES clauses. `desc report` reads a new column as NULL, and a new
 * table as empty, until it is listed in redact.c.
 *
 * setups.rules, setups.limits, bounds.rules, runs.settings and replay files always hold the
 * settings of version 1, and a later setting only when it is not at its default. So a new
 * setting changes neither a stored match's key nor which shards belong together, and a replay
 * that does not use it opens in older releases. For the same reason its default can never
 * change. */
#include "arena/store/migrate.h"

#include <string.h>

#include "arena/base/embed.h"
#include "arena/base/memory.h"
#include "arena/inputs/names.h"
#include "arena/match/data_lines.h"
#include "arena/store/history.h"
#include "arena/store/sql.h"

/* Step N is migrations/N-NAME.sql, and leads to version N. A released step is never changed. */
#define MIGRATIONS(STEP)                                                                           \
    STEP(1, "schema")                                                                              \
    STEP(2, "rejection-kind")                                                                      \
    STEP(3, "versions")                                                                            \
    STEP(4, "groups")                                                                              \
    STEP(5, "match-indexes")                                                                       \
    STEP(6, "submissions")                                                                         \
    STEP(7, "grading")                                                                             \
    STEP(8, "privacy")                                                                             \
    STEP(9, "ids")                                                                                 \
    STEP(10, "competitors")                                                                        \
    STEP(11, "doubts")                                                                             \
    STEP(12, "output-steps")                                                                       \
    STEP(13, "decisions")                                                                          \
    STEP(14, "largest-grid")

#define EMBED_STEP(version, name)                                                                  \
    EMBED_TEXT(migration_##version, "arena/store/migrations/" #version "-" name ".sql");
MIGRATIONS(EMBED_STEP)

#define LIST_STEP(version, name) migration_##version,
static const char *const steps[] = {MIGRATIONS(LIST_STEP)};

enum { SCHEMA_VERSION = COUNT_OF(steps), SECRET_SINCE = 3 };

static uint32_t version_of(store *db) {
    return (uint32_t)sql_run(db, "PRAGMA user_version", "");
}

bool migrate_check_version(uint32_t version, desc_error *error) {
    return version <= SCHEMA_VERSION ||
           desc_fail(error,
                     "this database is of version %u, newer than the %d that this release knows; "
                     "upgrade desc, or name another file with --db",
                     version, SCHEMA_VERSION);
}

bool migrate_is_needed(store *db) {
    return version_of(db) != SCHEMA_VERSION;
}

/* data_of_output, for a step to call. */
static void sql_data_of_output(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    desc_bytes output = {.data = (char *)sqlite3_value_blob(values[0])};
    output.size = (size_t)sqlite3_value_bytes(values[0]);
    sqlite3_result_text(call, data_of_output(&output), -1, free);
}

/* blank_out(VALUE, NAMES, ENDING) is VALUE as a blob, with underscores for each line of NAMES
 * wherever ENDING follows it. */
static void sql_blank_out(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    const char *value = sqlite3_value_blob(values[0]);
    size_t size = (size_t)sqlite3_value_bytes(values[0]);
    const char *ending = (const char *)sqlite3_value_text(values[2]);
    size_t ending_size = (size_t)sqlite3_value_bytes(values[2]);
    char *copy = bytes_copy(value, size), *end = copy + size;
    for (const char *name = (const char *)sqlite3_value_text(values[1]); name && *name;) {
        size_t length = strcspn(name, "\n");
        for (char *at = copy; length && (at = memmem(at, (size_t)(end - at), name, length)); at++) {
            if ((size_t)(end - at) >= length + ending_size &&
                (!ending_size || memcmp(at + length, ending, ending_size) == 0)) {
                memset(at, '_', length);
            }
        }
        name += length + (name[length] == '\n');
    }
    sqlite3_result_blob64(call, copy, size, free);
}

/* name_part(TEXT, PART), where PART names a field of typed_name. */
static void sql_name_part(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    typed_name typed = typed_name_parse((const char *)sqlite3_value_text(values[0]), NULL, NULL);
    const char *part = (const char *)sqlite3_value_text(values[1]);
    sqlite3_result_text(call,
                        strcmp(part, "head") == 0      ? typed.head
                        : strcmp(part, "name") == 0    ? typed.name
                        : strcmp(part, "version") == 0 ? typed.version
                                                       : typed.params,
                        -1, SQLITE_TRANSIENT);
    typed_name_free(&typed);
}

static void sql_name_of_file(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    sqlite3_result_text(call, name_of_file((const char *)sqlite3_value_text(values[0])), -1, free);
}

static void define_functions(store *db) {
    static const struct {
        const char *name;
        int arity;
        void (*call)(sqlite3_context *, int, sqlite3_value **);
    } functions[] = {{"data_of_output", 1, sql_data_of_output},
                     {"blank_out", 3, sql_blank_out},
                     {"name_part", 2, sql_name_part},
                     {"name_of_file", 1, sql_name_of_file}};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        sqlite3_create_function(db->connection, functions[i].name, functions[i].arity, SQLITE_UTF8,
                                NULL, functions[i].call, NULL, NULL);
    }
}

bool migrate(store *db, desc_error *error) {
    if (!migrate_is_needed(db)) {
        return sql_ok(db, error);
    }
    define_functions(db);
    sql_begin(db);
    uint32_t version = version_of(db); /* under the lock: another arena may have come first */
    for (uint32_t step = version; step < SCHEMA_VERSION; step++) {
        char *stamp = string_format("PRAGMA application_id = %d; PRAGMA user_version = %u",
                                    APPLICATION_ID, step + 1);
        sql_script(db, steps[step]);
        sql_script(db, stamp);
        free(stamp);
    }
    if (version < SCHEMA_VERSION) {
        history_renumber(db);
        competitors_give_names(db, 0, INT64_MAX);
    }
    db->has_new_secret = version < SECRET_SINCE;
    return sql_commit(db, error) && (migrate_check_version(version, error) ||
                                     desc_fail_at(error, db->path, 0, 0, "%s", error->message));
}
