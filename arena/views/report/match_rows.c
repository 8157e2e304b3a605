#include "arena/views/report/match_rows.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/match/data_lines.h"
#include "arena/match/printed.h"
#include "arena/views/report/notice.h"

static const column columns[] = {
    {"strategy", COLUMN_TEXT}, {"grid", COLUMN_TEXT},       {"repeat", COLUMN_NUMBER},
    {"score", COLUMN_NUMBER},  {"crunched", COLUMN_NUMBER}, {"leftover", COLUMN_NUMBER},
    {"steps", COLUMN_NUMBER},  {"outcome", COLUMN_TEXT},    {"detail", COLUMN_TEXT},
    {"cpu_ms", COLUMN_NUMBER}, {"moves", COLUMN_TEXT},
};

static double cpu_ms(const match_result *result) {
    return (double)result->cpu_us / 1000;
}

/* NULL without figures. */
static json_t *figures_of(const match_result *result) {
    return result->data ? json_loads(result->data, 0, NULL) : NULL;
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
    if (result->data) {
        json_object_set_new(object, "data", figures_of(result));
    }
    if (row->with_moves && result->output.size > 0) {
        json_object_set_new(object, "output", printed_to_json(result));
    }
    return object;
}

/* A figure never takes the heading of another column. */
static char *heading_for(const char *figure_name) {
    bool is_taken = strncmp(figure_name, "data.", strlen("data.")) == 0;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        is_taken |= strcasecmp(figure_name, columns[i].name) == 0;
    }
    return string_format("%s%s", is_taken ? "data." : "", figure_name);
}

match_rows match_rows_start(FILE *out, output_format format, bool with_moves, string_list figures) {
    enum { MAX_FIGURE_COLUMNS = 1000 };
    size_t count = COUNT_OF(columns) - !with_moves;
    match_rows list = {.figures = figures};
    if (figures.count > MAX_FIGURE_COLUMNS) {
        console_warn("only %d of the %zu [DATA] figures get a column; JSON has them all",
                     MAX_FIGURE_COLUMNS, figures.count);
    }
    list.columns = allocate(count + figures.count, sizeof *list.columns);
    memcpy(list.columns, columns, count * sizeof *columns);
    for (size_t i = 0; i < figures.count && i < MAX_FIGURE_COLUMNS; i++) {
        string_list_add(&list.headings, heading_for(figures.items[i]));
        list.columns[count++] = (column){list.headings.items[i], COLUMN_NUMBER};
    }
    list.rows = table_start(out, format, list.columns, count);
    return list;
}

void match_rows_finish(match_rows *list) {
    table_finish(list->rows);
    free(list->columns);
    string_list_free(&list->figures);
    string_list_free(&list->headings);
}

static void add_figures(const match_rows *list, const match_result *result) {
    json_t *figures = figures_of(result);
    for (size_t i = 0; i < list->headings.count; i++) {
        json_t *value = json_object_get(figures, list->figures.items[i]);
        if (json_is_integer(value)) {
            table_add_integer(list->rows, json_integer_value(value));
        } else {
            table_add_real(list->rows, "%.15g", value ? json_real_value(value) : NAN);
        }
    }
    json_decref(figures);
}

void match_rows_add(const match_rows *list, const match_row *row) {
    table *rows = list->rows;
    const match_result *result = row->result;
    table_add_text(rows, row->strategy);
    table_add_text(rows, row->grid);
    table_add_integer(rows, row->repeat);
    table_add_integer(rows, result->score);
    table_add_integer(rows, result->crunched);
    table_add_integer(rows, result->leftover);
    table_add_integer(rows, result->steps);
    table_add_text(rows, desc_outcome_names[result->outcome]);
    if (result->by_chance) { /* a CSV file has no other place to say so */
        table_add(rows, "%s; " MATCH_NOTICE, *result->detail ? result->detail : result->warning);
    } else {
        table_add_text(rows, result->detail);
    }
    table_add(rows, "%.3f", cpu_ms(result));
    if (row->with_moves) {
        table_add_text(rows, result->moves);
    }
    add_figures(list, result);
}

static void print_as_table(const match_row *row, output_format format) {
    json_t *figures = figures_of(row->result);
    string_list names = {0};
    for (void *at = json_object_iter(figures); at; at = json_object_iter_next(figures, at)) {
        string_list_add(&names, string_copy(json_object_iter_key(at)));
    }
    json_decref(figures);
    match_rows list = match_rows_start(stdout, format, true, names);
    match_rows_add(&list, row);
    match_rows_finish(&list);
}

void match_print(const replay *match, output_format format) {
    match_result result = match->result;
    result.data = data_of_output(&result.output);
    match_row row = {match->strategy, match->grid_name, match->repeat, &result, true};
    if (format == FORMAT_JSON) {
        json_print(stdout, match_row_json(&row));
    } else {
        print_as_table(&row, format);
    }
    free(result.data);
}

void match_print_asides(const replay *match) {
    const desc_bytes *output = &match->result.output;
    if (output->size > 0) {
        char *safe =
            safe_lines(output->data, output->size - (output->data[output->size - 1] == '\n'));
        console_note("--- %s printed ---\n%s\n---", match->strategy, safe);
        free(safe);
    }
    int64_t malformed = data_count_malformed(output);
    if (malformed > 0) {
        console_warn("%" PRId64 " [DATA] line%s passed over; write `[DATA] name = number`, with a "
                     "name of up to %d bytes",
                     malformed, malformed == 1 ? " was" : "s were", MAX_FIGURE_NAME);
    }
    if (match->result.by_chance) {
        console_warn("%s%s" MATCH_NOTICE, match->result.warning,
                     *match->result.warning ? "; " : "");
    } else if (*match->result.warning) {
        console_warn("the result stands, but after the game's end, %s", match->result.warning);
    }
}
