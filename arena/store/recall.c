#include "arena/store/recall.h"

#include "arena/base/path.h"
#include "arena/store/rows.h"

bool recall_latest_run(store *db, int64_t *run, desc_error *error) {
    *run = sql_run(db,
                   "SELECT id FROM runs WHERE command <> 'play'"
                   " ORDER BY command = 'compare', recency DESC",
                   "");
    return sql_ok(db, error) &&
           (*run || desc_fail(error, "%s holds no tournament; `desc run` plays one", db->path));
}

bool recall_settings(store *db, int64_t run, settings *found, desc_error *error) {
    sqlite3_stmt *row = sql_query(db, "SELECT settings FROM runs WHERE id = ?", "i", run);
    while (sql_row(db, row)) {
        *found = row_settings(db, row, 0);
    }
    return sql_ok(db, error);
}

bool recall_runs(store *db, run_summary **runs, size_t *count, desc_error *error) {
    *runs = NULL;
    *count = 0;
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT id, command, started, settings, shard, shards,"
                                  " (SELECT count(setup) FROM run_entrants WHERE run = id),"
                                  " (SELECT count(*) FROM run_grids WHERE run = id),"
                                  " (SELECT count(*) FROM run_matches WHERE run = id)"
                                  " FROM runs WHERE command <> 'play' ORDER BY id",
                                  "");
    while (sql_row(db, row)) {
        *APPEND(*runs, *count) =
            (run_summary){.run = sqlite3_column_int64(row, 0),
                          .command = string_copy(sql_text(row, 1)),
                          .started = string_copy(sql_text(row, 2)),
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
        " ORDER BY runs.recency DESC LIMIT 1",
        "iittttt", wanted->repeat, wanted->run, wanted->entrant_name, wanted->grid_name,
        build ? build->plugin.identity.hex : NULL, build ? build->params_text : NULL,
        wanted->grid_hash ? wanted->grid_hash->hex : NULL);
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

bool recall_build(store *db, const char *name, const char *path, const digest *except,
                  stored_build *found, desc_error *error) {
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT hash, params, image FROM plugins JOIN ("
        "  SELECT s.plugin, iif(e.name = ?1, s.params, '') AS params FROM run_entrants e"
        "  JOIN runs ON runs.id = e.run JOIN setups s ON s.id = e.setup"
        "  WHERE (substr(e.name || ':', 1, length(?1) + 1) = ?1 || ':' OR e.path = ?2)"
        "  AND s.plugin IS NOT ?3"
        "  ORDER BY e.path IS ?2 DESC, runs.recency DESC, e.name LIMIT 1) ON hash = plugin",
        "ttt", name, path_without_dot(path), except ? except->hex : NULL);
    *found = (stored_build){0};
    while (sql_row(db, row)) {
        snprintf(found->plugin.identity.hex, sizeof found->plugin.identity.hex, "%s",
                 sql_text(row, 0));
        found->params = string_copy(sql_text(row, 1));
        found->plugin.bytes = sql_bytes(row, 2);
    }
    return sql_ok(db, error);
}
