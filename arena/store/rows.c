#include "arena/store/rows.h"

#include <string.h>

#include "arena/base/memory.h"
#include "core/formats/grid_file.h"

desc_outcome row_outcome(store *db, sqlite3_stmt *row, int column) {
    const char *name = sql_text(row, column);
    desc_outcome outcome = 0;
    while (outcome < DESC_MEMORY && strcmp(name, desc_outcome_names[outcome]) != 0) {
        outcome++;
    }
    sql_expect(db, strcmp(name, desc_outcome_names[outcome]) == 0);
    return outcome;
}

match_result row_result(store *db, sqlite3_stmt *row, int first) {
    match_result result = {.outcome = row_outcome(db, row, first),
                           .score = sqlite3_column_int64(row, first + 1),
                           .crunched = sqlite3_column_int64(row, first + 2),
                           .leftover = sqlite3_column_int64(row, first + 3),
                           .steps = sqlite3_column_int64(row, first + 4),
                           .cpu_us = sqlite3_column_int64(row, first + 5),
                           .detail = string_copy(sql_text(row, first + 6)),
                           .warning = string_copy(sql_text(row, first + 7)),
                           .refused_move = desc_move_from_letter(*sql_text(row, first + 8)),
                           .by_chance = !sqlite3_column_int(row, first + 9)};
    return result;
}

settings row_settings(store *db, sqlite3_stmt *row, int column) {
    json_t *object = json_loads(sql_text(row, column), 0, NULL);
    settings all;
    desc_error unused;
    sql_expect(db, settings_from_json(&all, object, &unused));
    json_decref(object);
    return all;
}

desc_grid row_grid(store *db, sqlite3_stmt *row, int column) {
    const char *cells = sql_text(row, column);
    desc_text text = {"", (char *)cells, strlen(cells)};
    desc_grid grid;
    desc_error unused;
    sql_expect(db, desc_grid_parse(&text, DESC_GRID_FOR_GAME, &grid, &unused));
    return grid;
}
