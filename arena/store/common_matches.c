#include "arena/store/common_matches.h"

#include <sys/param.h>

#include "arena/base/memory.h"
#include "arena/store/rows.h"

static void list_entrants(store *db, const history *of, const bool *is_taken) {
    sql_script(db, "CREATE TEMP TABLE entered (version, run, position, in_tournament, is_taken)");
    for (size_t i = 0; i < of->entrant_count; i++) {
        const past_entrant *each = &of->entrants[i];
        sql_run(db, "INSERT INTO entered SELECT ?1, ?2, ?3, ?4, ?5 WHERE ?1", "iiiii",
                (int64_t)each->version, each->run, each->position, (int64_t)each->in_tournament,
                (int64_t)is_taken[each->version]);
    }
}

/* Beside a lone max(), SQLite takes the other columns from that row: here the latest result. */
static const char find_common[] =
    "CREATE TEMP TABLE played AS"
    " SELECT t.version, e.overrides, json_array(e.overrides, rules, limits, rules_version) AS "
    "terms,"
    "   m.grid, seed, score, outcome, cpu_us, max(t.run) AS run"
    " FROM entered t CROSS JOIN run_entrants e USING (run, position)"
    " CROSS JOIN run_matches r ON (r.run, r.entrant) = (t.run, t.position)"
    " JOIN setups s ON s.id = e.setup JOIN matches m ON m.id = r.match WHERE NOT is_taken"
    " GROUP BY t.version, terms, m.grid, seed;"

    "CREATE TEMP TABLE common AS"
    " WITH judged AS (SELECT DISTINCT version FROM entered"
    "   WHERE in_tournament = (SELECT max(in_tournament) FROM entered)),"
    " shared AS (SELECT terms, overrides, grid, seed, max(run) AS run, count(*) AS players,"
    "   group_concat(version) AS versions"
    "   FROM (SELECT * FROM played WHERE version IN judged ORDER BY version)"
    "   GROUP BY terms, grid, seed HAVING players >= (SELECT min(count(*), 2) FROM judged))"
    " SELECT * FROM shared WHERE (terms, versions) = (SELECT terms, versions FROM shared"
    "   GROUP BY terms, versions"
    "   ORDER BY players DESC, overrides <> '', count(DISTINCT grid) DESC, max(run) DESC);"

    "DELETE FROM played WHERE (terms, grid, seed) NOT IN (SELECT terms, grid, seed FROM common);"
    "DELETE FROM played WHERE version IN (SELECT version FROM played GROUP BY version"
    "   HAVING count(*) < (SELECT count(*) FROM common))";

static void load_settings(store *db, common_matches *out) {
    sqlite3_stmt *row = sql_query(db,
                                  "SELECT settings, overrides FROM common JOIN runs ON id = run"
                                  " ORDER BY run DESC LIMIT 1",
                                  "");
    while (sql_row(db, row)) {
        out->settings = row_settings(db, row, 0);
        out->overrides = string_copy(sql_text(row, 1));
    }
}

static void load_cells(store *db, size_t versions, common_matches *out) {
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT grid, spam, (SELECT bound FROM bounds b WHERE b.grid = p.grid"
        "     AND rules = json_extract(terms, '$[1]') ORDER BY b.version DESC),"
        "   version, outcome, sum(score), count(*), sum(max(score, spam * ?)), max(cpu_us)"
        " FROM played p JOIN grids ON id = grid GROUP BY grid, version, outcome ORDER BY grid",
        "i", desc_idle_score(&out->settings.rules.game, 1));
    for (int64_t grid = 0; sql_row(db, row); grid = sqlite3_column_int64(row, 0)) {
        if (out->grid_count == 0 || sqlite3_column_int64(row, 0) != grid) {
            *APPEND(out->grids, out->grid_count) =
                (common_grid){.spam = sqlite3_column_int(row, 1),
                              .has_bound = sqlite3_column_type(row, 2) != SQLITE_NULL,
                              .bound = sqlite3_column_int64(row, 2),
                              .cells = allocate(versions + 1, sizeof(common_cell))};
        }
        common_cell *cell = &out->grids[out->grid_count - 1].cells[sqlite3_column_int64(row, 3)];
        int64_t matches = sqlite3_column_int64(row, 6);
        cell->total += sqlite3_column_int64(row, 5);
        cell->floored_total += sqlite3_column_int64(row, 7);
        cell->most_cpu_us = MAX(cell->most_cpu_us, sqlite3_column_int64(row, 8));
        cell->matches += matches;
        cell->faults += desc_outcome_is_fault(row_outcome(db, row, 4)) ? matches : 0;
    }
}

bool common_matches_load(store *db, const history *of, const bool *is_taken, common_matches *out,
                         desc_error *error) {
    *out = (common_matches){0};
    sql_script(db, "BEGIN");
    list_entrants(db, of, is_taken);
    sql_script(db, find_common);
    load_settings(db, out);
    load_cells(db, of->count, out);
    sql_script(db, "DROP TABLE entered; DROP TABLE played; DROP TABLE common");
    return sql_commit(db, error);
}

void common_matches_free(common_matches *all) {
    for (size_t i = 0; i < all->grid_count; i++) {
        free(all->grids[i].cells);
    }
    free(all->grids);
    free(all->overrides);
    *all = (common_matches){0};
}
