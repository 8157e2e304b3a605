#include "arena/store/redact.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/store/pseudonyms.h"
#include "arena/store/sql.h"

/* The length of the folders, with their last slash, in the path that starts at `at`. */
static size_t folders_length(const char *at, const char *known) {
    size_t end = 0;
    for (size_t i = 0; known[i] && at[i] == known[i]; i++) {
        end = at[i] == '/' ? i : end;
    }
    const char *slash = memrchr(at, '/', end + strcspn(at + end, " \n'\"`:,()"));
    return slash > at ? (size_t)(slash - at) + 1 : 0;
}

char *redact_paths(const char *text, const char *known) {
    char *shown = allocate(strlen(text) + 1, 1), *end = shown;
    for (const char *at = text; *at;) {
        bool starts_path = *at == '/' && (at == text || strchr(" \n'\"`(<=", at[-1]));
        size_t skipped = starts_path ? folders_length(at, known ? known : "") : 0;
        at += skipped;
        if (!skipped) {
            *end++ = *at++;
        }
    }
    return shown;
}

static void call_redact_paths(sqlite3_context *call, int count, sqlite3_value **values) {
    const char *text = (const char *)sqlite3_value_text(values[0]);
    const char *known = count > 1 ? (const char *)sqlite3_value_text(values[1]) : NULL;
    sqlite3_result_text(call, text ? redact_paths(text, known) : NULL, -1, free);
}

static void call_pseudonym(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    const char *name = (const char *)sqlite3_value_text(values[0]);
    const char *location = (const char *)sqlite3_value_text(values[1]);
    sqlite3_result_text(
        call, pseudonym_of(sqlite3_user_data(call), name ? name : "", location ? location : ""), -1,
        free);
}

/* Hides a table behind a view of `source` that has `values` in the `replaced` columns. The others
 * are taken from the schema. */
static void replace(store *db, const char *table, const char *replaced, const char *values,
                    const char *source) {
    char *names = sql_other_columns(db, table, replaced, "");
    char *others = sql_other_columns(db, table, replaced, "t.");
    char *create = string_format("CREATE TEMP VIEW %s (%s%s) AS SELECT %s%s FROM %s", table,
                                 replaced, names, values, others, source);
    sql_script(db, create);
    free(create);
    free(others);
    free(names);
}

/* The order of entry is mostly that of the alphabet, so it would give names away. */
static void list_entrants(store *db, int64_t run, redaction what) {
    sql_script(db, "CREATE TEMP TABLE shown (run INTEGER, old INTEGER, new INTEGER, name TEXT,"
                   " reason TEXT, hidden INTEGER, PRIMARY KEY (run, new), UNIQUE (run, old))");
    sql_run(
        db,
        "INSERT INTO shown SELECT run, position,"
        " row_number() OVER (ORDER BY setup IS NULL, iif(?2, alias, position)) - 1,"
        " alias || iif(count(*) OVER same > 1, printf(' (%d)', row_number() OVER same), ''),"
        " CASE WHEN NOT ?3 OR setup NOT NULL THEN redact_paths(rejection, ifnull(path, location))"
        "   WHEN rejection_kind = 'build' THEN 'it does not compile'"
        "   WHEN rejection_kind IN ('load', 'machine') THEN 'it does not load'"
        "   ELSE 'it cannot play' END, ?3"
        " FROM (SELECT *, iif(?2, pseudonym(name, location), redact_paths(name, location)) AS alias"
        "   FROM main.run_entrants WHERE run = ?1) WINDOW same AS (PARTITION BY alias)",
        "iii", run, (int64_t)what.anonymous, (int64_t)(what.anonymous || what.secret_grids));
    replace(db, "run_entrants",
            "run, position, name, rejection, path, location, sources,"
            " student_id, late, messages, files, left_out",
            "s.run, new, s.name, reason, NULL, NULL, NULL, NULL, NULL, NULL,"
            " iif(hidden, NULL, files), iif(hidden, NULL, left_out)",
            "shown s CROSS JOIN main.run_entrants t ON (t.run, t.position) = (s.run, old)");
}

/* A table, since matches are read in the order of its key. */
static const char reorder_matches[] =
    "CREATE TEMP TABLE run_matches (run INTEGER, entrant INTEGER, grid INTEGER, repeat INTEGER,"
    " match INTEGER, reused INTEGER, PRIMARY KEY (run, entrant, grid, repeat)) WITHOUT ROWID;"
    "INSERT INTO temp.run_matches SELECT s.run, new, grid, repeat, match, reused"
    " FROM shown s CROSS JOIN main.run_matches t ON (t.run, t.entrant) = (s.run, old)";

static void redact_matches(store *db, bool withholds_text) {
    if (withholds_text) {
        replace(db, "matches", "detail, warning, commentary, output, data",
                "iif(outcome = 'illegal', detail, ''), iif(warning = '', '', 'it failed'), x'', "
                "x'', NULL",
                "main.matches t");
    } else {
        replace(db, "matches", "detail, warning", "redact_paths(detail), redact_paths(warning)",
                "main.matches t");
    }
}

bool store_redact(store *db, int64_t run, redaction what, desc_error *error) {
    pseudonym_key *key = allocate(1, sizeof *key);
    sqlite3_create_function_v2(db->connection, "pseudonym", 2, SQLITE_UTF8, key, call_pseudonym,
                               NULL, NULL, free);
    sqlite3_create_function(db->connection, "redact_paths", -1, SQLITE_UTF8, NULL,
                            call_redact_paths, NULL, NULL);
    if (what.anonymous && !pseudonym_key_load(db, key, error)) {
        return false;
    }
    list_entrants(db, run, what);
    sql_script(db, what.anonymous ? reorder_matches : "");
    redact_matches(db, what.anonymous || what.secret_grids);
    if (what.anonymous || what.secret_grids) {
        replace(db, "run_passed_over", "path", "path", "main.run_passed_over t WHERE 0");
    }
    if (what.secret_grids) {
        replace(db, "run_grids", "name, path, family", "'a grid', NULL, NULL", "main.run_grids t");
    }
    return sql_ok(db, error);
}
