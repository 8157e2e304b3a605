#include "arena/store/recall.h"

#include "arena/base/path.h"
#include "arena/inputs/bundled.h"
#include "arena/store/rows.h"

bool recall_settings(store *db, int64_t run, settings *found, desc_error *error) {
    sqlite3_stmt *row = sql_query(db, "SELECT settings FROM runs WHERE id = ?", "i", run);
    while (sql_row(db, row)) {
        *found = row_settings(db, row, 0);
    }
    return sql_ok(db, error);
}

bool recall_scale(store *db, int64_t run, mark_scale *found, desc_error *error) {
    sqlite3_stmt *row = sql_query(db, "SELECT scale FROM runs WHERE id = ?", "i", run);
    while (sql_row(db, row)) {
        sql_expect(db, scale_from_lines(found, sql_text(row, 0), error));
    }
    return sql_ok(db, error);
}

bool recall_entrants(store *db, int64_t run, size_t count, entrant_record **records,
                     desc_error *error) {
    *records = allocate(count, sizeof **records);
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT location, messages, rejection_kind FROM run_entrants"
                                  " WHERE run = ? ORDER BY position",
                                  "i", run);
    size_t found = 0;
    while (sql_row(db, row)) {
        const char *location = sql_text(row, 0);
        if (sql_expect(db, found < count)) {
            (*records)[found++] = (entrant_record){
                string_copy(bundled_has(BUNDLED_STRATEGIES, location) ? location : ""),
                string_copy(sql_text(row, 1)), rejection_kind_named(sql_text(row, 2))};
        }
    }
    sql_expect(db, found == count);
    return sql_ok(db, error);
}

void entrant_records_free(entrant_record *records, size_t count) {
    for (size_t i = 0; records && i < count; i++) {
        free(records[i].bundled_as);
        free(records[i].messages);
    }
    free(records);
}

bool recall_runs(store *db, run_summary **runs, size_t *count, desc_error *error) {
    *runs = NULL;
    *count = 0;
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT id, command, started, settings, shard, shards,"
                                  " (SELECT count(setup) FROM run_entrants WHERE run = id),"
                                  " (SELECT count(*) FROM run_grids WHERE run = id),"
                                  " (SELECT count(*) FROM run_matches WHERE run = id), tag"
                                  " FROM runs WHERE command <> 'play' ORDER BY id",
                                  "");
    while (sql_row(db, row)) {
        *APPEND(*runs, *count) =
            (run_summary){.run = sqlite3_column_int64(row, 0),
                          .command = string_copy(sql_text(row, 1)),
                          .started = string_copy(sql_text(row, 2)),
                          .tag = string_copy(sql_text(row, 9)),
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
    }
    free(runs);
}

bool recall_match(store *db, const match_query *wanted, match_place *found, desc_error *error) {
    const entrant *build = wanted->same_build;
    /* CROSS JOIN fixes the order, so that the matches are only ever looked up by their key. */
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT runs.id, e.position, g.position FROM runs"
        " CROSS JOIN run_entrants e ON e.run = runs.id CROSS JOIN setups s ON s.id = e.setup"
        " CROSS JOIN run_grids g ON g.run = runs.id CROSS JOIN grids ON grids.id = g.grid"
        " CROSS JOIN run_matches r ON (r.run, r.entrant, r.grid, r.repeat)"
        "                           = (runs.id, e.position, g.position, ?1)"
        " WHERE ?2 IN (0, runs.id) AND ifnull(e.name = ?3, 1) AND ifnull(g.name = ?4, 1)"
        " AND ifnull(s.plugin = ?5 AND s.params = ?6, 1) AND ifnull(grids.hash = ?7, 1)"
        " AND (?8 OR NOT ifnull(e.recalled AND instr(?3, '@'), 0))"
        " ORDER BY runs.recency DESC LIMIT 1",
        "iittttti", wanted->repeat, wanted->run, wanted->entrant_name, wanted->grid_name,
        build ? build->plugin.identity.hex : NULL, build ? build->params_text : NULL,
        wanted->grid_hash ? wanted->grid_hash->hex : NULL, (int64_t)wanted->as_in_run);
    *found = (match_place){0};
    while (sql_row(db, row)) {
        *found = (match_place){sqlite3_column_int64(row, 0), (size_t)sqlite3_column_int64(row, 1),
                               (size_t)sqlite3_column_int64(row, 2), wanted->repeat};
    }
    return sql_ok(db, error);
}

bool recall_grid(store *db, const char *name, grid_set *grids, desc_error *error) {
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT cells, name FROM run_grids JOIN runs ON runs.id = run JOIN grids ON grids.id = grid"
        " WHERE ? IN (name, path) ORDER BY recency DESC LIMIT 1",
        "t", path_without_dot(name));
    while (sql_row(db, row)) {
        desc_grid grid = row_grid(db, row, 0);
        if (grid.cells) {
            grid_set_add(grids, sql_text(row, 1), grid);
        }
    }
    return sql_ok(db, error);
}
