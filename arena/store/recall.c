#include "arena/store/recall.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/base/value.h"
#include "arena/store/competitors.h"
#include "arena/store/history.h"
#include "arena/store/rows.h"
#include "core/formats/grid_file.h"
#include "core/gen/generate.h"

bool recall_settings(store *db, int64_t run, settings *found, desc_error *error) {
    sqlite3_stmt *row = sql_query(db, "SELECT settings FROM runs WHERE id = ?", "i", run);
    while (sql_row(db, row)) {
        *found = row_settings(db, row, 0);
    }
    return sql_ok(db, error);
}

bool recall_run_grids(store *db, int64_t run, grid_set *grids, desc_error *error) {
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT cells, name FROM run_grids JOIN grids ON id = grid WHERE run = ? ORDER BY position",
        "i", run);
    while (sql_row(db, row)) {
        desc_grid grid = row_grid(db, row, 0);
        if (grid.cells) {
            grid_set_add(grids, sql_text(row, 1), grid);
        }
    }
    return sql_ok(db, error);
}

bool recall_entrants(store *db, int64_t run, size_t count, entrant_record **records,
                     desc_error *error) {
    *records = allocate(count, sizeof **records);
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT competitor, a.kind = 'bundled', ifnull(e.pseudonym, e.name),"
                  " c.feedback || ifnull('@' || version, '') || suffix, messages, rejection_kind,"
                  " sources, only_starter, team"
                  " FROM run_entrants e JOIN competitors c ON c.id = competitor"
                  " JOIN competitors a ON a.id = author WHERE run = ? ORDER BY position",
                  "i", run);
    size_t found = 0;
    while (sql_row(db, row)) {
        if (sql_expect(db, found < count)) {
            (*records)[found++] = (entrant_record){
                competitor_load(db, sqlite3_column_int64(row, 0)),
                sqlite3_column_int(row, 1),
                string_copy(sql_text(row, 2)),
                string_copy(sql_text(row, 3)),
                string_copy(sql_text(row, 4)),
                sql_digest(row, 6),
                rejection_kind_named(sql_text(row, 5)),
                {.only_starter = sqlite3_column_int(row, 7), .team = sql_copy_or_null(row, 8)}};
        }
    }
    sql_expect(db, found == count);
    row = sql_query(
        db, "SELECT position, value FROM run_entrants, json_each(other_strategies) WHERE run = ?",
        "i", run);
    while (sql_row(db, row)) {
        size_t position = (size_t)sqlite3_column_int64(row, 0);
        if (sql_expect(db, position < count)) {
            string_list_add(&(*records)[position].doubts.other_strategies,
                            string_copy(sql_text(row, 1)));
        }
    }
    return sql_ok(db, error);
}

void entrant_records_free(entrant_record *records, size_t count) {
    for (size_t i = 0; records && i < count; i++) {
        competitor_free(&records[i].who);
        free(records[i].pseudonym);
        free(records[i].feedback_name);
        free(records[i].messages);
        submission_facts_free(&records[i].doubts);
    }
    free(records);
}

bool recall_runs(store *db, run_summary **runs, size_t *count, desc_error *error) {
    *runs = NULL;
    *count = 0;
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT id, command, started, settings, shard, shards,"
                  " (SELECT count(setup) FROM run_entrants WHERE run = id),"
                  " (SELECT count(*) FROM run_grids WHERE run = id),"
                  " (SELECT count(*) FROM run_matches WHERE run = id), tag, version, compiler"
                  " FROM runs WHERE command <> 'play' ORDER BY id",
                  "");
    while (sql_row(db, row)) {
        *APPEND(*runs, *count) =
            (run_summary){.run = sqlite3_column_int64(row, 0),
                          .command = string_copy(sql_text(row, 1)),
                          .started = string_copy(sql_text(row, 2)),
                          .tag = string_copy(sql_text(row, 9)),
                          .version = string_copy(sql_text(row, 10)),
                          .compiler = string_copy(sql_text(row, 11)),
                          .repeats = row_settings(db, row, 3).repeats,
                          .shard = {sqlite3_column_int64(row, 4), sqlite3_column_int64(row, 5)},
                          .entrants = sqlite3_column_int64(row, 6),
                          .grids = sqlite3_column_int64(row, 7),
                          .matches = sqlite3_column_int64(row, 8)};
    }
    return sql_ok(db, error);
}

void run_summaries_free(run_summary *runs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(runs[i].command);
        free(runs[i].started);
        free(runs[i].tag);
        free(runs[i].version);
        free(runs[i].compiler);
    }
    free(runs);
}

/* Entrants of one competitor differ in their parameters or version. */
static bool choose_variant(store *db, int64_t run, int64_t who, const typed_name *typed,
                           entrant_search how, int64_t *position, desc_error *error) {
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT position, name, suffix = ?3 AND (version IS NULL) = (?4 IS NULL) AS is_exact"
        " FROM run_entrants WHERE (run, competitor) = (?1, ?2) AND ?3 IN ('', suffix)"
        " AND (?4 IS NULL OR ?4 = version OR ?4 = recalled_as) ORDER BY is_exact DESC, position",
        "iitt", run, who, typed->params, typed->version);
    bool ok = true;
    if (sql_row(db, row) && (sqlite3_column_int(row, 2) || how == OR_ONLY_VARIANT)) {
        *position = sqlite3_column_int64(row, 0);
        ok = sqlite3_column_int(row, 2) || !sql_row(db, row) ||
             desc_fail(error, "%s played with several settings; name one, as in %s", typed->name,
                       sql_text(row, 1));
    }
    sql_done(row);
    return ok;
}

/* A report calls an entrant from a file by its version's number, once there is a later one. */
static bool choose_by_number(store *db, int64_t run, int64_t who, const typed_name *typed,
                             int64_t *position, desc_error *error) {
    int64_t number;
    if (*position >= 0 || !typed->version ||
        !parse_integer(typed->version, 1, INT64_MAX, &number, &(desc_error){0})) {
        return true;
    }
    history all;
    bool ok = history_load(db, who, &all, error);
    for (const past_entrant *each = all.entrants; each < all.entrants + all.entrant_count; each++) {
        if (each->run == run && each->competitor == who && each->version == (size_t)number &&
            sql_run(db, "SELECT suffix = ? FROM run_entrants WHERE (run, position) = (?, ?)", "tii",
                    typed->params, run, each->position)) {
            *position = each->position;
        }
    }
    history_free(&all);
    return ok;
}

bool recall_entrant(store *db, int64_t run, const char *text, const competitor *only,
                    entrant_search how, int64_t *position, desc_error *error) {
    competitor who = {.id = only ? competitor_find(db, only) : 0};
    *position = sql_run(db,
                        "SELECT position + 1 FROM run_entrants WHERE (run, name) = (?, ?)"
                        " AND (? OR competitor = ?)",
                        "itii", run, text, (int64_t)!only, who.id) -
                1;
    typed_name typed = stored_name_parse(db, text);
    bool ok = *position >= 0 ||
              ((only || competitor_resolve(db, typed.name, &(name_scope){.folder = ".", .run = run},
                                           &who, error)) &&
               choose_variant(db, run, who.id, &typed, how, position, error) &&
               choose_by_number(db, run, who.id, &typed, position, error));
    typed_name_free(&typed);
    competitor_free(&who);
    return ok && sql_ok(db, error);
}

/* Which entrants a match_query allows: one position of its run, or a competitor's from its file. */
typedef struct entrant_filter {
    int64_t position; /* or -1 */
    competitor who;
    typed_name typed;
} entrant_filter;

static bool filter_entrants(store *db, const match_query *wanted, entrant_filter *filter,
                            desc_error *error) {
    filter->typed = stored_name_parse(db, wanted->strategy);
    if (filter->typed.version && !wanted->as_in_run) {
        return true;
    }
    return wanted->run ? recall_entrant(db, wanted->run, wanted->strategy, NULL, AS_TYPED,
                                        &filter->position, error)
                       : competitor_resolve(db, filter->typed.name, &(name_scope){.folder = "."},
                                            &filter->who, error);
}

static void find_match(store *db, const match_query *wanted, const entrant_filter *filter,
                       match_place *found) {
    const entrant *build = wanted->same_build;
    /* CROSS JOIN fixes the order, so that the matches are only ever looked up by their key. */
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT runs.id, e.position, g.position FROM runs"
        " CROSS JOIN run_entrants e ON e.run = runs.id CROSS JOIN setups s ON s.id = e.setup"
        " CROSS JOIN run_grids g ON g.run = runs.id CROSS JOIN grids ON grids.id = g.grid"
        " CROSS JOIN run_matches r ON (r.run, r.entrant, r.grid, r.repeat)"
        "                           = (runs.id, e.position, g.position, ?1)"
        " WHERE ?2 IN (0, runs.id) AND ifnull(g.name = ?3, 1) AND ifnull(grids.hash = ?4, 1)"
        " AND ifnull(s.plugin = ?5 AND s.params = ?6, 1) AND (?7 IS NULL OR e.position = ?8"
        "   OR (suffix, competitor) = (?7, ?9) AND (e.version IS NULL OR recalled_as = ''))"
        " ORDER BY runs.recency DESC LIMIT 1",
        "iitttttii", wanted->repeat, wanted->run, wanted->grid_name,
        wanted->grid_hash ? wanted->grid_hash->hex : NULL,
        build ? build->plugin.identity.hex : NULL, build ? build->params_text : NULL,
        filter->typed.params, filter->position, filter->who.id);
    while (sql_row(db, row)) {
        *found = (match_place){sqlite3_column_int64(row, 0), (size_t)sqlite3_column_int64(row, 1),
                               (size_t)sqlite3_column_int64(row, 2), wanted->repeat};
    }
}

bool recall_match(store *db, const match_query *wanted, match_place *found, desc_error *error) {
    *found = (match_place){0};
    entrant_filter filter = {.position = -1};
    bool ok = !wanted->strategy || filter_entrants(db, wanted, &filter, error);
    if (ok) {
        find_match(db, wanted, &filter, found);
    }
    competitor_free(&filter.who);
    typed_name_free(&filter.typed);
    return ok && sql_ok(db, error);
}

match_operands recall_operands(store *db, const match_place *place) {
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT e.path, e.path || ifnull(':' || nullif(overrides, ''), ''), ifnull(g.path, g.name)"
        " FROM run_entrants e JOIN run_grids g USING (run)"
        " WHERE (run, e.position, g.position) = (?, ?, ?) AND e.path NOT NULL"
        " AND recalled_as IS NULL",
        "iii", place->run, (int64_t)place->entrant, (int64_t)place->grid);
    match_operands typed = {0};
    while (sql_row(db, row)) {
        typed = (match_operands){string_copy(sql_text(row, 0)), string_copy(sql_text(row, 1)),
                                 string_copy(sql_text(row, 2))};
    }
    return typed;
}

void match_operands_free(match_operands *typed) {
    free(typed->path);
    free(typed->strategy);
    free(typed->grid);
}

bool recall_is_secret(store *db, const desc_grid *grid) {
    char *cells = must(desc_grid_format(grid));
    digest hash = digest_of_text(cells);
    free(cells);
    return sql_run(db, "SELECT secret FROM grids WHERE hash = ?", "t", hash.hex);
}

static const char *static_family(const char *name) {
    for (desc_family family = 0; family < DESC_FAMILY_COUNT; family++) {
        if (strcmp(name, desc_family_name(family)) == 0) {
            return desc_family_name(family);
        }
    }
    return NULL;
}

bool recall_grid(store *db, const char *name, grid_set *grids, desc_error *error) {
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT cells, name, secret, family, path FROM run_grids JOIN "
                                  "runs ON runs.id = run JOIN grids ON grids.id = grid"
                                  " WHERE ? IN (name, path) ORDER BY recency DESC LIMIT 1",
                                  "t", path_without_dot(name));
    while (sql_row(db, row)) {
        desc_grid grid = row_grid(db, row, 0);
        if (grid.cells) {
            grid_set_add(grids, sql_text(row, 1), grid);
            named_grid *added = &grids->items[grids->count - 1];
            added->is_secret = sqlite3_column_int(row, 2);
            added->family = static_family(sql_text(row, 3));
            added->path = sql_copy_or_null(row, 4);
        }
    }
    return sql_ok(db, error);
}
