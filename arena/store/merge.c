#include "arena/store/merge.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "arena/base/console.h"
#include "arena/base/digest.h"
#include "arena/base/path.h"
#include "arena/store/history.h"
#include "arena/store/sql.h"

enum { MAX_CONFLICTS_SHOWN = 5 };

typedef struct source {
    const char *path;
    int64_t run;
    digest tournament;
    shard shard;
    bool complete; /* it holds the whole tournament */
} source;

typedef struct source_list {
    source *items;
    size_t count;
} source_list;

/* The file's latest tournament: the last run of each shard of it. */
static bool list_runs(store *db, const char *path, source_list *sources, desc_error *error) {
    size_t first = sources->count;
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT max(id), tournament FROM runs WHERE command IN ('run', 'merge')"
                  " AND tournament = (SELECT tournament FROM runs"
                  "   WHERE command IN ('run', 'merge') ORDER BY recency DESC)"
                  " GROUP BY shard, shards ORDER BY 1 DESC",
                  "");
    while (sql_row(db, row)) {
        source *added = APPEND(sources->items, sources->count);
        *added = (source){
            .path = path, .run = sqlite3_column_int64(row, 0), .tournament = sql_digest(row, 1)};
    }
    bool ok = sql_ok(db, error);
    for (size_t i = first; ok && i < sources->count; i++) {
        results all;
        ok = results_load(db, sources->items[i].run, &all, error);
        sources->items[i].shard = all.shard;
        sources->items[i].complete = all.missing == 0;
        results_free(&all);
    }
    return ok;
}

/* Opening it as a store checks it, and rolls back what a killed task left half written. A task that
 * was killed before it began leaves no run, or only an empty file. */
static bool inspect(const char *path, source_list *sources, desc_error *error) {
    size_t before = sources->count;
    struct stat status;
    bool ok = true;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > 0) {
        store *db = store_open(path, STORE_READ, error);
        ok = db && list_runs(db, path, sources, error);
        store_close(db);
    }
    if (ok && sources->count == before) {
        console_warn("%s holds no tournament, and is passed over", path);
    }
    return ok;
}

static bool are_all_shards(const source *files, size_t count) {
    int64_t shards = files[0].shard.count;
    bool *seen = allocate((size_t)shards + 1, sizeof *seen);
    int64_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t index = files[i].shard.index;
        if (files[i].complete) {
            distinct = shards;
        } else if (files[i].shard.count == shards && index >= 1 && index <= shards &&
                   !seen[index]) {
            seen[index] = true;
            distinct++;
        }
    }
    free(seen);
    return distinct >= shards;
}

/* A database may hold many tournaments, but a lone shard that does not fit the one being gathered
 * there is more likely a mistake than the start of another. */
static bool check_belonging(store *db, const source *files, size_t count, desc_error *error) {
    static const char difference[] = "their entrants, builds, grids or settings differ";
    for (size_t i = 1; i < count; i++) {
        if (strcmp(files[i].tournament.hex, files[0].tournament.hex) != 0) {
            return desc_fail(error,
                             "%s is a shard of another tournament than %s: %s; nothing was merged",
                             files[i].path, files[0].path, difference);
        }
    }
    bool gathers_another =
        sql_run(db,
                "SELECT shards > 1 AND ?1 NOT IN (SELECT tournament FROM runs)"
                " FROM runs WHERE command IN ('run', 'merge') ORDER BY recency DESC",
                "t", files[0].tournament.hex);
    if (gathers_another && !are_all_shards(files, count)) {
        return desc_fail(
            error,
            "%s is a shard of another tournament than the one in %s: %s; nothing was "
            "merged. To add a new tournament, give all its shards at once or another --db",
            files[0].path, db->path, difference);
    }
    return sql_ok(db, error);
}

/* The statements below read the attached database `shard`. ?1 is its run, and ?2 is ours. */

/* How a table's rows are copied. Columns that hold ids, or that a merge sets, are `replaced` with
 * `values`. All others are taken from the schema, so that one added later is copied too. */
typedef struct row_copy {
    const char *table;
    const char *replaced, *values; /* lists, with ", " between items */
    const char *source;            /* a FROM clause, in which the shard's table is `theirs` */
    bool skips_duplicates;
} row_copy;

static void copy_rows(store *db, const row_copy *copy, const int64_t *parameters) {
    char *ours = sql_other_columns(db, copy->table, copy->replaced, "");
    char *theirs = sql_other_columns(db, copy->table, copy->replaced, "theirs.");
    char *insert = string_format("INSERT %s INTO main.%s (%s%s) SELECT %s%s FROM %s",
                                 copy->skips_duplicates ? "OR IGNORE" : "", copy->table,
                                 copy->replaced, ours, copy->values, theirs, copy->source);
    sql_run_uncached(db, insert, parameters);
    free(insert);
    free(theirs);
    free(ours);
}

/* Fills same_competitors. Shards may be played in copies of this project, so their ./PATH starts
 * from its folder. That of a whole run starts from its own project's. */
static void copy_competitors(store *db, const source *file) {
    bool is_shard = file->shard.index > 0 && file->shard.count > 1;
    sql_script(db, "CREATE TEMP TABLE same_competitors (theirs INTEGER PRIMARY KEY, ours INTEGER)");
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT id, " COMPETITOR_COLUMNS " FROM shard.competitors WHERE id IN"
                  " (SELECT competitor FROM shard.run_entrants WHERE run = ?1"
                  "  UNION SELECT author FROM shard.run_entrants WHERE run = ?1) ORDER BY id",
                  "i", file->run);
    while (sql_row(db, row)) {
        competitor who =
            is_shard ? competitor_of_row(db, row) : competitor_of_foreign_row(db, row, file->path);
        sql_run(db, "INSERT INTO same_competitors VALUES (?, ?)", "ii", who.id,
                competitor_record(db, &who));
        competitor_free(&who);
    }
}

/* The highest that the table has ever had. */
static int64_t last_id(store *db, const char *table) {
    return sql_run(db, "SELECT seq FROM main.sqlite_sequence WHERE name = ?", "t", table);
}

static int64_t copy_run(store *db, const source *file) {
    static const row_copy copies[] = {
        {"runs", "id, recency", "?2, 0", .source = "shard.runs theirs WHERE id = ?1"},

        {"plugins", "hash", "hash",
         "shard.plugins theirs WHERE hash IN"
         " (SELECT plugin FROM shard.setups JOIN shard.run_entrants ON setup = id WHERE run = ?1)",
         .skips_duplicates = true},

        {"sources", "hash", "hash",
         "shard.sources theirs WHERE hash IN (SELECT sources FROM shard.run_entrants WHERE run = "
         "?1)",
         .skips_duplicates = true},

        {"setups", "id", "NULL",
         "shard.setups theirs JOIN shard.run_entrants ON setup = id WHERE run = ?1",
         .skips_duplicates = true},

        {"grids", "id", "NULL",
         "shard.grids theirs JOIN shard.run_grids ON grid = id WHERE run = ?1",
         .skips_duplicates = true},

        {"run_entrants", "run, setup, competitor, author, pseudonym",
         "?2, ours.id, c.ours, a.ours, NULL",
         .source =
             "shard.run_entrants theirs LEFT JOIN shard.setups s ON s.id = setup"
             " LEFT JOIN main.setups ours USING (plugin, params, rules, limits, rules_version)"
             " JOIN same_competitors c ON c.theirs = competitor"
             " JOIN same_competitors a ON a.theirs = author WHERE run = ?1"},

        {"run_passed_over", "run", "?2", .source = "shard.run_passed_over theirs WHERE run = ?1"},

        {"run_grids", "run, grid", "?2, ours.id",
         .source = "shard.run_grids theirs JOIN shard.grids g ON g.id = grid"
                   " JOIN main.grids ours USING (hash) WHERE run = ?1"},
    };
    int64_t run = last_id(db, "runs") + 1;
    copy_competitors(db, file);
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        copy_rows(db, &copies[i], (int64_t[]){file->run, run});
    }
    sql_script(db, "DROP TABLE same_competitors");
    competitors_give_names(db, run, run);
    history_renumber(db);
    return run;
}

/* A shard that was run again has replayed the results that the machine may have been to blame for.
 */
static void drop_replayed(store *db, const source *file, int64_t run) {
    sql_run(db,
            "DELETE FROM main.run_matches AS r WHERE run = ?2"
            " AND NOT (SELECT reusable FROM main.matches WHERE id = r.match)"
            " AND (SELECT reusable FROM shard.run_matches s JOIN shard.matches ON id = s.match"
            "   WHERE (s.run, s.entrant, s.grid, s.repeat) = (?1, r.entrant, r.grid, r.repeat))",
            "ii", file->run, run);
}

static void warn_of_conflicts(store *db, const source *file, int64_t run) {
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT e.name, g.name, s.repeat, ours.outcome, ours.score, theirs.outcome, theirs.score"
        " FROM shard.run_matches s CROSS JOIN main.run_matches r"
        "   ON (r.run, r.entrant, r.grid, r.repeat) = (?2, s.entrant, s.grid, s.repeat)"
        " JOIN shard.matches theirs ON theirs.id = s.match JOIN main.matches ours ON ours.id = "
        "r.match"
        " JOIN main.run_entrants e ON e.run = ?2 AND e.position = s.entrant"
        " JOIN main.run_grids g ON g.run = ?2 AND g.position = s.grid"
        " WHERE s.run = ?1 AND (ours.outcome, ours.score, ours.moves)"
        "                   <> (theirs.outcome, theirs.score, theirs.moves)",
        "ii", file->run, run);
    int64_t conflicts = 0;
    while (sql_row(db, row)) {
        if (conflicts++ < MAX_CONFLICTS_SHOWN) {
            console_warn(
                "%s: the result of %s on %s, repeat %s, differs from the first; kept %s %s, "
                "not %s %s",
                file->path, sql_text(row, 0), sql_text(row, 1), sql_text(row, 2), sql_text(row, 3),
                sql_text(row, 4), sql_text(row, 5), sql_text(row, 6));
        }
    }
    if (conflicts > MAX_CONFLICTS_SHOWN) {
        console_warn("%s: %" PRId64 " results differ in all", file->path, conflicts);
    }
}

/* A copied match keeps its id, raised by ?3 to be clear of ours. */
static void copy_matches(store *db, const source *file, int64_t run) {
    static const row_copy copies[] = {
        {"run_matches", "run, match", "?2, match + ?3", "shard.run_matches theirs WHERE run = ?1",
         .skips_duplicates = true},

        {"matches", "id, setup, grid", "r.match, e.setup, g.grid",
         "shard.run_matches s CROSS JOIN main.run_matches r"
         "   ON (r.run, r.entrant, r.grid, r.repeat) = (?2, s.entrant, s.grid, s.repeat)"
         " JOIN shard.matches theirs ON theirs.id = s.match"
         " JOIN main.run_entrants e ON e.run = ?2 AND e.position = s.entrant"
         " JOIN main.run_grids g ON g.run = ?2 AND g.position = s.grid"
         " WHERE s.run = ?1 AND r.match > ?3",
         .skips_duplicates = true},
    };
    int64_t offset = last_id(db, "matches");
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        copy_rows(db, &copies[i], (int64_t[]){file->run, run, offset});
    }
}

static int64_t run_of_tournament(store *db, const source *file) {
    /* An unsharded run of the same tournament keeps its own history. */
    return sql_run(db,
                   "SELECT id FROM main.runs WHERE tournament = ? AND (shards > 1 OR shard = 0)"
                   " ORDER BY recency DESC",
                   "t", file->tournament.hex);
}

static bool merge_one(store *db, const source *file, int64_t *run, desc_error *error) {
    if (path_is_same_file(file->path, db->path)) {
        *run = *run ? *run : file->run;
        return true;
    }
    if (!store_attach_shard(db, file->path, error)) {
        return false;
    }
    sql_begin(db);
    if (!sql_run(db, "SELECT 1 FROM shard.runs WHERE (id, tournament) = (?, ?)", "it", file->run,
                 file->tournament.hex) &&
        !db->failed) {
        db->failed = true;
        desc_error_set(&db->failure, "%s: `desc forget` changed it meanwhile; merge again",
                       file->path);
    }
    *run = run_of_tournament(db, file);
    *run = *run ? *run : copy_run(db, file);
    drop_replayed(db, file, *run);
    warn_of_conflicts(db, file, *run);
    copy_matches(db, file, *run);
    sql_script(db, "UPDATE main.grids SET secret = 1"
                   " WHERE hash IN (SELECT hash FROM shard.grids WHERE secret)");
    sql_run(db,
            "UPDATE main.runs SET command = 'merge', shard = 0, shards = iif(?2 > 1, ?2, shards),"
            " tag = ifnull((SELECT tag FROM shard.runs WHERE id = ?3), tag),"
            " recency = (SELECT max(recency) + 1 FROM main.runs) WHERE id = ?1",
            "iii", *run, file->shard.count, file->run);
    bool ok = sql_commit(db, error);
    sql_script(db, "DETACH shard");
    return ok;
}

bool merge_shards(store *db, char *const *paths, size_t count, int64_t *run, desc_error *error) {
    source_list sources = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = inspect(paths[i], &sources, error);
    }
    ok = ok && (sources.count > 0 || desc_fail(error, "nothing to merge; run the shards first")) &&
         check_belonging(db, sources.items, sources.count, error);
    for (size_t i = 0; ok && i < sources.count; i++) {
        ok = merge_one(db, &sources.items[i], run, error);
    }
    free(sources.items);
    return ok;
}
