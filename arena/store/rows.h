/* Rows that more than one file of this folder reads. Each fails the store if its row is damaged. */
#pragma once

#include "arena/inputs/config/settings.h"
#include "arena/match/result.h"
#include "arena/store/sql.h"

/* What row_result reads, from `matches m`, starting at its column `first`. */
#define RESULT_COLUMNS                                                                             \
    "m.outcome, m.score, m.crunched, m.leftover, m.steps, m.cpu_us, m.detail, m.warning, "         \
    "m.refused_move, m.reusable"

desc_outcome row_outcome(store *db, sqlite3_stmt *row, int column);

/* Leaves the moves, the commentary and the output NULL. */
match_result row_result(store *db, sqlite3_stmt *row, int first);

settings row_settings(store *db, sqlite3_stmt *row, int column);

/* Zeroed if it is damaged. */
desc_grid row_grid(store *db, sqlite3_stmt *row, int column);
