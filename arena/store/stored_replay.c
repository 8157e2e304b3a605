/* A stored match as a replay. */
#include "arena/store/results.h"

#include "arena/base/memory.h"
#include "arena/match/protocol/commentary.h"
#include "arena/store/rows.h"

static void read_replay(store *db, sqlite3_stmt *row, replay *match) {
    match->strategy = string_copy(sql_text(row, 0));
    match->grid_name = string_copy(sql_text(row, 1));
    match->grid = row_grid(db, row, 2);
    match->rules = row_settings(db, row, 3).rules;
    match->result = row_result(db, row, 8);
    match->result.commentary = sql_bytes(row, 5);
    match->result.output = sql_bytes(row, 6);
    match->result.output_steps = sql_bytes(row, 7);
    if (db->failed) {
        return;
    }
    /* The file may have come from anywhere, and a replay promises legal moves. */
    match_result *result = &match->result;
    desc_outcome claimed = result->outcome;
    int64_t score = result->score;
    desc_error unused;
    sql_expect(db, replay_rescore(match, sql_text(row, 4), &claimed, &unused) &&
                       result->score == score);
    result->commentary.size = commentary_sound_size(
        result->commentary.data, result->commentary.size, &match->grid, result->steps);
}

bool results_replay(store *db, const match_place *place, replay *match, desc_error *error) {
    *match = (replay){.repeat = place->repeat};
    sqlite3_stmt *row =
        sql_query(db,
                  "SELECT e.name, g.name, grids.cells, runs.settings, m.moves, m.commentary, "
                  "m.output, m.output_steps, " RESULT_COLUMNS " FROM run_matches r"
                  " JOIN runs ON runs.id = r.run"
                  " JOIN run_entrants e ON e.run = r.run AND e.position = r.entrant"
                  " JOIN run_grids g ON g.run = r.run AND g.position = r.grid"
                  " JOIN grids ON grids.id = g.grid"
                  " JOIN matches m ON m.id = r.match"
                  " WHERE r.run = ? AND r.entrant = ? AND r.grid = ? AND r.repeat = ?",
                  "iiii", place->run, (int64_t)place->entrant, (int64_t)place->grid, place->repeat);
    bool found = sql_row(db, row);
    if (found) {
        read_replay(db, row, match);
    }
    sql_done(row);
    return sql_ok(db, error) &&
           (found || desc_fail(error, "that match was not played in this run"));
}
