/* One match as data: the MATCH of the JSON output, and a row with the same keys. */
#pragma once

#include <jansson.h>

#include "arena/base/memory.h"
#include "arena/match/replay.h"
#include "arena/match/result.h"
#include "arena/views/text/table.h"

typedef struct match_row {
    const char *strategy, *grid;
    int64_t repeat;
    const match_result *result;
    bool with_moves;
} match_row;

json_t *match_row_json(const match_row *row);

typedef struct match_rows {
    table *rows;
    column *columns;
    string_list figures, headings;
} match_rows;

/* Takes over `figures`, the names of the [DATA] figures that get the last columns. */
match_rows match_rows_start(FILE *out, output_format format, bool with_moves, string_list figures);
void match_rows_add(const match_rows *list, const match_row *row);
void match_rows_finish(match_rows *list);

/* One match with its moves, on standard output. */
void match_print(const replay *match, output_format format);

/* What the plugin printed, and any warning about the match, on standard error. */
void match_print_asides(const replay *match);
