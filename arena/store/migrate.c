#include "arena/store/migrate.h"

#include "arena/base/embed.h"
#include "arena/base/memory.h"
#include "arena/match/data_lines.h"
#include "arena/store/sql.h"

/* Step N is migrations/N-NAME.sql, and leads to version N. A released step is never changed. */
#define MIGRATIONS(STEP)                                                                           \
    STEP(1, "schema")                                                                              \
    STEP(2, "rejection-kind")                                                                      \
    STEP(3, "versions")                                                                            \
    STEP(4, "groups")                                                                              \
    STEP(5, "match-indexes")                                                                       \
    STEP(6, "submissions")                                                                         \
    STEP(7, "grading")

#define EMBED_STEP(version, name)                                                                  \
    EMBED_TEXT(migration_##version, "arena/store/migrations/" #version "-" name ".sql");
MIGRATIONS(EMBED_STEP)

#define LIST_STEP(version, name) migration_##version,
static const char *const steps[] = {MIGRATIONS(LIST_STEP)};

enum { SCHEMA_VERSION = COUNT_OF(steps) };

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

bool migrate(store *db, desc_error *error) {
    if (!migrate_is_needed(db)) {
        return sql_ok(db, error);
    }
    sqlite3_create_function(db->connection, "data_of_output", 1, SQLITE_UTF8, NULL,
                            sql_data_of_output, NULL, NULL);
    sql_begin(db);
    uint32_t version = version_of(db); /* under the lock: another arena may have come first */
    for (uint32_t step = version; step < SCHEMA_VERSION; step++) {
        char *stamp = string_format("PRAGMA application_id = %d; PRAGMA user_version = %u",
                                    APPLICATION_ID, step + 1);
        sql_script(db, steps[step]);
        sql_script(db, stamp);
        free(stamp);
    }
    return sql_commit(db, error) && (migrate_check_version(version, error) ||
                                     desc_fail_at(error, db->path, 0, 0, "%s", error->message));
}
