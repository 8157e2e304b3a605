#include "arena/store/sql.h"

#include <stdio.h>
#include <string.h>

#include "arena/base/memory.h"

static void record_failure(store *db, int code, const char *cause) {
    if (db->failed) {
        return;
    }
    const char *remedy = "";
    switch (code & 0xFF) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
        remedy = "; if the disk is full, make room and run the same command again: it goes on from "
                 "where it stopped";
        break;
    case SQLITE_BUSY:
        remedy = "; another program has been holding it for minutes";
        break;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR: /* our statements are sound, so a table or column is missing */
        remedy = "; it is damaged, so move it away or name another with --db";
        break;
    default:
        break;
    }
    db->failed = true;
    desc_error_set(&db->failure, "%s: cannot use this database (%s)%s", db->path, cause, remedy);
}

static bool check(store *db, int code) {
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE) {
        record_failure(db, code, sqlite3_errmsg(db->connection));
    }
    return !db->failed;
}

static sqlite3_stmt *prepare(store *db, const char *text) {
    for (size_t i = 0; i < db->cache_count; i++) {
        if (db->cache[i].text == text) {
            return db->cache[i].statement;
        }
    }
    sqlite3_stmt *statement = NULL;
    if (check(db, sqlite3_prepare_v2(db->connection, text, -1, &statement, NULL))) {
        *APPEND(db->cache, db->cache_count) = (cached_statement){text, statement};
    }
    return statement;
}

static sqlite3_stmt *query_with(store *db, const char *text, const char *types, va_list values) {
    sqlite3_stmt *query = db->failed ? NULL : prepare(db, text);
    for (int i = 1; query && *types; i++, types++) {
        if (*types == 'i') {
            check(db, sqlite3_bind_int64(query, i, va_arg(values, int64_t)));
        } else if (*types == 't') {
            check(db, sqlite3_bind_text(query, i, va_arg(values, const char *), -1, SQLITE_STATIC));
        } else {
            const desc_bytes *bytes = va_arg(values, const desc_bytes *);
            check(db, sqlite3_bind_blob64(query, i, bytes->data, bytes->size, SQLITE_STATIC));
        }
    }
    return query;
}

sqlite3_stmt *sql_query(store *db, const char *text, const char *types, ...) {
    va_list values;
    va_start(values, types);
    sqlite3_stmt *query = query_with(db, text, types, values);
    va_end(values);
    return query;
}

bool sql_row(store *db, sqlite3_stmt *query) {
    int code = db->failed ? SQLITE_DONE : sqlite3_step(query);
    if (!check(db, code) || code != SQLITE_ROW) {
        sql_done(query);
        return false;
    }
    return true;
}

void sql_done(sqlite3_stmt *query) {
    sqlite3_reset(query);
}

int64_t sql_run(store *db, const char *text, const char *types, ...) {
    va_list values;
    va_start(values, types);
    sqlite3_stmt *query = query_with(db, text, types, values);
    va_end(values);
    int64_t value = sql_row(db, query) ? sqlite3_column_int64(query, 0) : 0;
    sql_done(query);
    return value;
}

void sql_run_uncached(store *db, const char *text, const int64_t *integers) {
    sqlite3_stmt *query = NULL;
    if (!db->failed && check(db, sqlite3_prepare_v2(db->connection, text, -1, &query, NULL))) {
        for (int i = 0; i < sqlite3_bind_parameter_count(query); i++) {
            check(db, sqlite3_bind_int64(query, i + 1, integers[i]));
        }
        sql_row(db, query);
    }
    sqlite3_finalize(query);
}

void sql_script(store *db, const char *text) {
    if (!db->failed) {
        check(db, sqlite3_exec(db->connection, text, NULL, NULL, NULL));
    }
}

void sql_copy_database(store *db, const char *schema, store *original) {
    if (db->failed) {
        return;
    }
    sqlite3_backup *backup =
        sqlite3_backup_init(db->connection, schema, original->connection, "main");
    int code = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(db->connection);
    sqlite3_backup_finish(backup);
    if (code != SQLITE_DONE) {
        char *cause = string_format("%s, while copying %s to the folder for temporary files",
                                    sqlite3_errstr(code), original->path);
        record_failure(db, code, cause);
        free(cause);
    }
}

char *sql_other_columns(store *db, const char *table, const char *except, const char *prefix) {
    char *list = string_copy("");
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT printf('\"%w\"', name) FROM pragma_table_info(?1, 'main')"
                                  " WHERE NOT instr(', ' || ?2 || ',', ', ' || name || ',')",
                                  "tt", table, except);
    while (sql_row(db, row)) {
        string_append(&list, ", %s%s", prefix, sql_text(row, 0));
    }
    return list;
}

const char *sql_text(sqlite3_stmt *query, int column) {
    const char *text = (const char *)sqlite3_column_text(query, column);
    return text ? text : "";
}

char *sql_copy_or_null(sqlite3_stmt *query, int column) {
    const char *text = sql_text(query, column);
    return *text ? string_copy(text) : NULL;
}

desc_bytes sql_bytes(sqlite3_stmt *query, int column) {
    const void *data = sqlite3_column_blob(query, column);
    size_t size = data ? (size_t)sqlite3_column_bytes(query, column) : 0;
    return (desc_bytes){bytes_copy(data, size), size};
}

digest sql_digest(sqlite3_stmt *query, int column) {
    digest value = {""};
    snprintf(value.hex, sizeof value.hex, "%s", sql_text(query, column));
    return value;
}

bool sql_expect(store *db, bool sane) {
    if (!sane) {
        record_failure(db, SQLITE_CORRUPT, "its contents do not add up");
    }
    return sane;
}

void sql_begin(store *db) {
    /* IMMEDIATE, because two arenas that both read and then write would deadlock. */
    sql_script(db, "BEGIN IMMEDIATE");
}

bool sql_commit(store *db, desc_error *error) {
    sql_script(db, "COMMIT");
    if (db->failed) {
        sqlite3_exec(db->connection, "ROLLBACK", NULL, NULL, NULL);
    }
    return sql_ok(db, error);
}

bool sql_ok(store *db, desc_error *error) {
    return !db->failed || desc_fail(error, "%s", db->failure.message);
}
