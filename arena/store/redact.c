#include "arena/store/redact.h"

#include <string.h>

#include "arena/base/memory.h"
#include "arena/store/history.h"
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

static void call_option(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    (void)values;
    sqlite3_result_int(call, sqlite3_user_data(call) != NULL);
}

/* Gives SQL a function of that name, which returns `is_on`. */
static void define_option(store *db, const char *name, bool is_on) {
    sqlite3_create_function(db->connection, name, 0, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                            is_on ? db : NULL, call_option, NULL, NULL);
}

/* Notes the number of each entrant of the run whose file has since played in another version. */
static void list_old_versions(store *db, int64_t run) {
    int64_t who = 0;
    while ((who = sql_run(db,
                          "SELECT min(competitor) FROM main.run_entrants"
                          " WHERE run = ? AND competitor > ?",
                          "ii", run, who))) {
        history all;
        history_load(db, who, &all, &(desc_error){0});
        size_t latest = history_latest(&all, 0);
        for (past_entrant *each = all.entrants; each < all.entrants + all.entrant_count; each++) {
            if (each->run == run && each->competitor == who && each->version && latest &&
                each->version != latest) {
                sql_run(db, "INSERT INTO old_versions VALUES (?, ?)", "ii", each->position,
                        (int64_t)each->version);
            }
        }
        history_free(&all);
    }
}

/* The order of entry is mostly that of the alphabet, so it would give names away. */
static void list_entrants(store *db, int64_t run) {
    sql_script(db, "CREATE TEMP TABLE shown (run INTEGER, old INTEGER, new INTEGER, name TEXT,"
                   " PRIMARY KEY (run, new), UNIQUE (run, old));"
                   "CREATE TEMP TABLE old_versions (position INTEGER PRIMARY KEY, number INTEGER)");
    list_old_versions(db, run);
    sql_run(db,
            "INSERT INTO shown SELECT run, position,"
            " row_number() OVER (ORDER BY setup IS NULL, iif(hides_names(), alias, position)) - 1,"
            " alias || iif(count(*) OVER same > 1, printf(' (%d)', row_number() OVER same), '')"
            " FROM (SELECT run, position, setup,"
            "   iif(hides_names(), ifnull(e.pseudonym, e.name), redact_paths("
            "     iif(e.version IS NULL AND number, label || '@' || number || suffix, e.name),"
            "     location)) AS alias"
            "   FROM main.run_entrants e JOIN main.competitors ON id = author"
            "   LEFT JOIN old_versions USING (position) WHERE run = ?) "
            "WINDOW same AS (PARTITION BY alias)",
            "i", run);
}

/* Renumbered, it is a table, since matches are read in the order of its key. */
static const char matches_in_order[] =
    "CREATE TEMP VIEW shown_matches AS SELECT * FROM main.run_matches";
static const char matches_renumbered[] =
    "CREATE TEMP TABLE shown_matches (run INTEGER, entrant INTEGER, grid INTEGER, repeat INTEGER,"
    " match INTEGER, reused INTEGER, PRIMARY KEY (run, entrant, grid, repeat)) WITHOUT ROWID;"
    "INSERT INTO shown_matches SELECT s.run, new, grid, repeat, match, reused"
    " FROM shown s CROSS JOIN main.run_matches t ON (t.run, t.entrant) = (s.run, old)";

/* A match's `detail` or `warning`. Even the arena's words tell of the grid. */
#define SHOWN_WORDS(column)                                                                        \
    " CASE WHEN " column " = '' THEN ''"                                                           \
    "   WHEN NOT hides_words() THEN redact_paths(" column ")"                                      \
    "   WHEN hides_grids() OR public_" column " IS NULL THEN 'the cause is withheld'"              \
    "   WHEN public_" column " = " column " THEN " column "   ELSE public_" column                 \
    " || ' (the entrant''s own words are withheld)' END AS " column

/* All that a report may show. Any other column reads as NULL, and any other table as empty. */
static const struct {
    const char *table, *query;
} allowed[] = {
    {"runs", "SELECT id, command, started, recency, settings, shard, shards, max_grids, max_cells"
             " FROM main.runs"},

    {"run_entrants",
     "SELECT s.run, new AS position, s.name, setup,"
     " CASE WHEN setup NOT NULL THEN NULL"
     "   WHEN NOT hides_words() THEN redact_paths(rejection, path)"
     "   WHEN rejection_kind = 'build' THEN 'it does not compile'"
     "   WHEN rejection_kind IN ('load', 'machine') THEN 'it does not load'"
     "   WHEN rejection_kind = 'missing' THEN 'it needs a header or module that is not here'"
     "   ELSE 'it cannot play' END AS rejection,"
     " iif(hides_words(), NULL, files) AS files, iif(hides_words(), NULL, left_out) AS left_out"
     " FROM shown s CROSS JOIN main.run_entrants t ON (t.run, t.position) = (s.run, old)"},

    {"run_passed_over", "SELECT run, path FROM main.run_passed_over WHERE NOT hides_words()"},

    {"run_grids", "SELECT run, position, grid, bound, iif(hides_grids(), 'a grid', name) AS name,"
                  " iif(hides_grids(), NULL, family) AS family FROM main.run_grids"},

    {"grids", "SELECT id, rows, cols, spam, iif(hides_grids(), NULL, cells) AS cells"
              " FROM main.grids"},

    {"run_matches", "SELECT run, entrant, grid, repeat, match, reused FROM shown_matches"},

    {"matches", "SELECT id, reusable, outcome, score, crunched, leftover, steps, cpu_us,"
                " refused_move, iif(hides_grids(), NULL, moves) AS moves,"
                " iif(hides_words(), NULL, commentary) AS commentary,"
                " iif(hides_words(), NULL, output) AS output,"
                " iif(hides_words(), NULL, output_steps) AS output_steps,"
                " iif(hides_words(), NULL, data) AS data," SHOWN_WORDS("detail") "," SHOWN_WORDS(
                    "warning") " FROM main.matches"},
};

/* Puts a view with the same name and columns in front of each stored table and view. */
static void cover_tables(store *db) {
    char *script = NULL;
    for (size_t i = 0; i < COUNT_OF(allowed); i++) {
        string_append(&script, "CREATE TEMP VIEW allowed_%s AS %s;", allowed[i].table,
                      allowed[i].query);
    }
    sql_script(db, script);
    *script = '\0';
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT printf('CREATE TEMP VIEW \"%w\" AS SELECT %s %s;', t.name,"
        "   group_concat(printf(iif(a.name IS NULL, 'NULL AS \"%w\"', '\"%w\"'), c.name)),"
        "   iif(count(a.name), 'FROM allowed_' || t.name, 'WHERE 0'))"
        " FROM main.sqlite_schema t JOIN pragma_table_xinfo(t.name, 'main') c"
        " LEFT JOIN pragma_table_info('allowed_' || t.name, 'temp') a ON a.name = c.name"
        " WHERE t.name NOT GLOB 'sqlite_*' GROUP BY t.name",
        "");
    while (sql_row(db, row)) {
        string_append(&script, "%s", sql_text(row, 0));
    }
    sql_script(db, script);
    free(script);
}

bool store_redact(store *db, int64_t run, redaction what, desc_error *error) {
    sqlite3_create_function(db->connection, "redact_paths", -1, SQLITE_UTF8, NULL,
                            call_redact_paths, NULL, NULL);
    define_option(db, "hides_names", what.anonymous);
    define_option(db, "hides_grids", what.secret_grids);
    define_option(db, "hides_words", what.anonymous || what.secret_grids);
    if (what.anonymous && !store_keep_pseudonyms(db, error)) {
        return false;
    }
    list_entrants(db, run);
    sql_script(db, what.anonymous ? matches_renumbered : matches_in_order);
    cover_tables(db);
    return sql_ok(db, error);
}

bool store_count_secret_grids(store *db, int64_t run, int64_t *count, desc_error *error) {
    *count = sql_run(db,
                     "SELECT count(*) FROM main.run_grids JOIN main.grids ON id = grid"
                     " WHERE run = ? AND secret",
                     "i", run);
    return sql_ok(db, error);
}
