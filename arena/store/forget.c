#include "arena/store/forget.h"

#include <string.h>

#include "arena/base/console.h"
#include "arena/base/memory.h"
#include "arena/store/history.h"
#include "arena/store/sql.h"

static void count_rows(store *db, int sign, forgotten *tally) {
    tally->entrants += sign * sql_run(db, "SELECT count(*) FROM run_entrants", "");
    tally->runs += sign * sql_run(db, "SELECT count(*) FROM runs", "");
    tally->matches += sign * sql_run(db, "SELECT count(*) FROM matches", "");
    tally->builds += sign * sql_run(db, "SELECT count(*) FROM plugins", "");
    tally->source_files += sign * sql_run(db, "SELECT count(*) FROM sources", "");
    tally->grids += sign * sql_run(db, "SELECT count(*) FROM grids", "");
}

/* The caller then fills `unwanted`. */
static void begin(store *db) {
    sql_script(db, "PRAGMA secure_delete = ON");
    sql_begin(db);
    sql_script(
        db,
        "CREATE TEMP TABLE unwanted (run INTEGER, position INTEGER, PRIMARY KEY (run, position))");
}

/* A shard that still has these entrants must no longer be merged into the run, since the positions
 * differ. One that has lost the same entrants gets the same new hash. */
static void rehash_tournaments(store *db) {
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT run, tournament || ' less ' || group_concat(position)"
                                  " FROM unwanted JOIN runs ON id = run GROUP BY run",
                                  "");
    while (sql_row(db, row)) {
        digest hash = digest_of_text(sql_text(row, 1));
        sql_run(db, "UPDATE runs SET tournament = ? WHERE id = ?", "ti", hash.hex,
                sqlite3_column_int64(row, 0));
    }
}

/* A file that was passed over, such as alice-report.pdf, may still bear an entrant's name. */
static const char remove_passed_over[] =
    "DELETE FROM run_passed_over WHERE EXISTS (SELECT 1 FROM"
    " (SELECT label AS word FROM run_entrants WHERE competitor = ?1"
    "  UNION SELECT name FROM competitors WHERE id = ?1)"
    " WHERE ' ' || lower(path) || ' '"
    "   GLOB '*[^a-z0-9]' || replace(lower(word), '[', '[[]') || '[^a-z0-9]*')";

/* Positions close up by way of negative numbers, so that no two rows ever have one key. */
static const char remove_entrants[] =
    "CREATE TEMP TABLE their_builds AS SELECT DISTINCT plugin FROM unwanted"
    " JOIN run_entrants USING (run, position) JOIN setups ON id = setup;"
    "CREATE TEMP TABLE their_files AS SELECT DISTINCT s.name FROM unwanted"
    " JOIN run_entrants USING (run, position) JOIN sources s ON hash = sources;"
    "CREATE TEMP TABLE their_matches AS SELECT match FROM unwanted u"
    " JOIN run_matches r ON (r.run, r.entrant) = (u.run, u.position);"
    "CREATE TEMP TABLE their_grids AS SELECT grid FROM run_grids"
    " WHERE run IN (SELECT run FROM unwanted) UNION SELECT m.grid FROM matches m"
    " JOIN setups s ON s.id = setup WHERE plugin IN their_builds;"

    "DELETE FROM run_matches WHERE (run, entrant) IN unwanted;"
    "DELETE FROM run_entrants WHERE (run, position) IN unwanted;"
    "UPDATE run_entrants AS e SET position = -1 - position"
    " + (SELECT count(*) FROM unwanted u WHERE u.run = e.run AND u.position < e.position)"
    " WHERE run IN (SELECT run FROM unwanted);"
    "UPDATE run_matches AS r SET entrant = -1 - entrant"
    " + (SELECT count(*) FROM unwanted u WHERE u.run = r.run AND u.position < r.entrant)"
    " WHERE run IN (SELECT run FROM unwanted);"
    "UPDATE run_entrants SET position = -1 - position WHERE position < 0;"
    "UPDATE run_matches SET entrant = -1 - entrant WHERE entrant < 0;"

    "DELETE FROM runs WHERE id NOT IN (SELECT run FROM run_entrants);"
    "DELETE FROM competitors WHERE id NOT IN"
    " (SELECT competitor FROM run_entrants UNION SELECT author FROM run_entrants);"
    "DELETE FROM sources WHERE hash NOT IN (SELECT sources FROM run_entrants WHERE sources NOT "
    "NULL);"
    "DELETE FROM matches WHERE id IN their_matches AND id NOT IN (SELECT match FROM run_matches);"
    "DELETE FROM plugins WHERE hash IN their_builds"
    " AND hash NOT IN (SELECT plugin FROM setups JOIN run_entrants ON setup = id);"
    "DELETE FROM setups WHERE id NOT IN (SELECT setup FROM matches"
    " UNION SELECT setup FROM run_entrants WHERE setup NOT NULL)";

static const char remove_grids[] =
    "DELETE FROM grids WHERE id IN their_grids"
    " AND id NOT IN (SELECT grid FROM run_grids UNION SELECT grid FROM matches)";

/* Rows that refer to one that is gone. The references are read from the schema, so that a table
 * added later is cleared too. */
static void remove_orphans(store *db) {
    char *script = NULL;
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT printf('DELETE FROM \"%w\" WHERE \"%w\" NOT NULL AND \"%w\" NOT IN"
        " (SELECT \"%w\" FROM \"%w\");', t.name, f.\"from\", f.\"from\", k.name, f.\"table\")"
        " FROM sqlite_schema t, pragma_foreign_key_list(t.name) f, pragma_table_info(f.\"table\") k"
        " WHERE t.type = 'table' AND k.pk AND f.id NOT IN"
        "   (SELECT id FROM pragma_foreign_key_list(t.name) WHERE seq > 0)",
        "");
    while (sql_row(db, row)) {
        string_append(&script, "%s", sql_text(row, 0));
    }
    for (int64_t changes = -1; script && changes != sqlite3_total_changes64(db->connection);) {
        changes = sqlite3_total_changes64(db->connection);
        sql_script(db, script);
    }
    free(script);
}

/* A build that is shared with an entrant of the same text has the name of the file that it was made
 * from among its symbols and in its assertions. Blanks of the same length leave it working. */
static void blank_file_names(store *db) {
    sqlite3_stmt *row =
        sql_query(db, "SELECT name FROM their_files EXCEPT SELECT name FROM sources", "");
    while (sql_row(db, row)) {
        const char *name = sql_text(row, 0);
        char *blank = memset(string_copy(name), '_', strlen(name));
        sql_run(db,
                "UPDATE plugins SET image = CAST(replace(image, ?1 || x'00', ?2 || x'00') AS BLOB)"
                " WHERE hash IN their_builds AND hash IN (SELECT plugin FROM setups"
                "   JOIN run_entrants ON setup = id WHERE sources NOT NULL)",
                "tt", name, blank);
        sql_run(db,
                "UPDATE matches SET detail = replace(detail, ?1, ?2), warning = replace(warning, "
                "?1, ?2),"
                " output = CAST(replace(output, ?1, ?2) AS BLOB)"
                " WHERE setup IN (SELECT id FROM setups WHERE plugin IN their_builds)"
                " AND instr(detail || warning || output, ?1)",
                "tt", name, blank);
        free(blank);
    }
}

static bool finish(store *db, const char *request, forgotten *gone, desc_error *error) {
    *gone = (forgotten){0};
    count_rows(db, 1, gone);
    rehash_tournaments(db);
    sql_script(db, remove_entrants);
    remove_orphans(db);
    sql_script(db, remove_grids);
    remove_orphans(db);
    blank_file_names(db);
    history_renumber(db);
    count_rows(db, -1, gone);
    gone->shared_builds =
        sql_run(db, "SELECT count(*) FROM plugins WHERE hash IN their_builds", "");
    sql_script(db, "DROP TABLE unwanted; DROP TABLE their_builds; DROP TABLE their_matches;"
                   "DROP TABLE their_grids; DROP TABLE their_files");
    sql_run(db, "INSERT INTO unfinished_forgets SELECT sha256(key || ?) FROM pseudonym_key WHERE ?",
            "ti", request, gone->entrants);
    return sql_commit(db, error);
}

bool forget_is_unfinished(store *db, const char *request) {
    return sql_run(
        db, "SELECT 1 FROM unfinished_forgets, pseudonym_key WHERE request = sha256(key || ?)", "t",
        request);
}

bool forget_purge(store *db, desc_error *error) {
    if (sql_run(db, "SELECT count(*) FROM unfinished_forgets", "")) {
        sql_script(db, "VACUUM; PRAGMA secure_delete = ON; DELETE FROM unfinished_forgets");
    }
    return sql_ok(db, error) ||
           desc_fail(error,
                     "the rows are gone, but old copies may be left in the file until this "
                     "command is run again: %s",
                     error->message);
}

/* On Moodle, one who has changed their name cannot be told from a group with their number. */
static void warn_of_same_id(store *db, int64_t id) {
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT other.key FROM competitors own JOIN competitors other"
                  " USING (platform, student_id) WHERE own.id = ?1 AND other.id <> ?1",
                  "i", id);
    while (sql_row(db, row)) {
        console_warn(
            "'%s' in %s has the same id, and is kept; if that is the same person, forget it too",
            sql_text(row, 0), db->path);
    }
}

bool forget_competitor(store *db, int64_t id, const char *request, forgotten *gone,
                       desc_error *error) {
    begin(db);
    sql_run(db,
            "INSERT INTO unwanted SELECT run, position FROM run_entrants"
            " WHERE competitor = ?1 OR author = ?1",
            "i", id);
    sql_run(db, remove_passed_over, "i", id);
    warn_of_same_id(db, id);
    return finish(db, request, gone, error);
}

bool forget_run(store *db, int64_t run, const char *request, forgotten *gone, desc_error *error) {
    begin(db);
    sql_run(db, "INSERT INTO unwanted SELECT run, position FROM run_entrants WHERE run = ?", "i",
            run);
    return finish(db, request, gone, error);
}

digest forget_merged_tournament(store *db, int64_t run) {
    digest tournament = {""};
    sqlite3_stmt *row =
        sql_query(db, "SELECT tournament FROM runs WHERE id = ? AND shard = 0", "i", run);
    while (sql_row(db, row)) {
        tournament = sql_digest(row, 0);
    }
    return tournament;
}

bool forget_shards(store *db, const digest *tournament, const char *request, forgotten *gone,
                   desc_error *error) {
    begin(db);
    sql_run(db,
            "INSERT INTO unwanted SELECT run, position FROM run_entrants JOIN runs ON id = run"
            " WHERE tournament = ?",
            "t", tournament->hex);
    return finish(db, request, gone, error);
}
