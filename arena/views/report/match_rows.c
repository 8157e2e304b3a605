#include "arena/views/report/match_rows.h"

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"

static const column columns[] = {
    {"strategy", COLUMN_TEXT}, {"grid", COLUMN_TEXT},       {"repeat", COLUMN_NUMBER},
    {"score", COLUMN_NUMBER},  {"crunched", COLUMN_NUMBER}, {"leftover", COLUMN_NUMBER},
    {"steps", COLUMN_NUMBER},  {"outcome", COLUMN_TEXT},    {"detail", COLUMN_TEXT},
    {"cpu_ms", COLUMN_NUMBER}, {"moves", COLUMN_TEXT},
};

static double cpu_ms(const match_result *result) {
    return (double)result->cpu_us / 1000;
}

json_t *match_row_json(const match_row *row) {
    const match_result *result = row->result;
    json_t *values[COUNT_OF(columns)] = {json_text(row->strategy),
                                         json_text(row->grid),
                                         json_integer(row->repeat),
                                         json_integer(result->score),
                                         json_integer(result->crunched),
                                         json_integer(result->leftover),
                                         json_integer(result->steps),
                                         json_string(desc_outcome_names[result->outcome]),
                                         json_text(result->detail),
                                         json_real(cpu_ms(result)),
                                         row->with_moves ? json_text(result->moves) : NULL};
    json_t *object = must(json_object());
    for (size_t i = 0; i < COUNT_OF(columns) - !row->with_moves; i++) {
        json_object_set_new(object, columns[i].name, must(values[i]));
    }
    if (*result->warning) {
        json_object_set_new(object, "warning", json_text(result->warning));
    }
    return object;
}

table *match_rows_start(FILE *out, output_format format, bool with_moves) {
    return table_start(out, format, columns, COUNT_OF(columns) - !with_moves);
}

void match_rows_add(table *rows, const match_row *row) {
    const match_result *result = row->result;
    table_add_text(rows, row->strategy);
    table_add_text(rows, row->grid);
    table_add_integer(rows, row->repeat);
    table_add_integer(rows, result->score);
    table_add_integer(rows, result->crunched);
    table_add_integer(rows, result->leftover);
    table_add_integer(rows, result->steps);
    table_add_text(rows, desc_outcome_names[result->outcome]);
    table_add_text(rows, result->detail);
    table_add(rows, "%.3f", cpu_ms(result));
    if (row->with_moves) {
        table_add_text(rows, result->moves);
    }
}

void match_print(const replay *match, output_format format) {
    match_row row = {match->strategy, match->grid_name, match->repeat, &match->result, true};
    if (format == FORMAT_JSON) {
        json_print(stdout, match_row_json(&row));
        return;
    }
    table *rows = match_rows_start(stdout, format, true);
    match_rows_add(rows, &row);
    table_finish(rows);
}

void match_print_asides(const replay *match) {
    const desc_bytes *output = &match->result.output;
    if (output->size > 0) {
        char *safe =
            safe_lines(output->data, output->size - (output->data[output->size - 1] == '\n'));
        console_note("--- %s printed ---\n%s\n---", match->strategy, safe);
        free(safe);
    }
    if (*match->result.warning) {
        console_warn("the result stands, but after the game's end, %s", match->result.warning);
    }
}
