#include "arena/views/grade/sheet.h"

#include <inttypes.h>
#include <math.h>

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/views/report/notice.h"

/* The first of a group names all the others, and they name only the first. So a class that hands
 * in the template does not make the sheet quadratic. */
static json_t *alike_names(const grade *row) {
    json_t *names = must(json_array());
    if (row->first_alike && row->first_alike != row) {
        json_array_append_new(names, json_text(row->first_alike->name));
    }
    for (const grade *other = row->next_alike; row->first_alike == row && other;
         other = other->next_alike) {
        json_array_append_new(names, json_text(other->name));
    }
    return names;
}

static json_t *file_names(const string_list *files) {
    json_t *names = must(json_array());
    for (size_t i = 0; i < files->count; i++) {
        json_array_append_new(names, json_text(files->items[i]));
    }
    return names;
}

static json_t *text_or_null(const char *text) {
    return text ? json_text(text) : json_null();
}

typedef struct sheet_column {
    column shown;
    const char *real_format; /* for people; data has every digit */
    bool only_as_data;
} sheet_column;

static const sheet_column columns[] = {
    {.shown = {"strategy", COLUMN_TEXT}},
    {.shown = {"status", COLUMN_TEXT}},
    {.shown = {"rank", COLUMN_NUMBER}},
    {.shown = {"total", COLUMN_NUMBER}},
    {.shown = {"share", COLUMN_NUMBER}, .real_format = "%.3f"},
    {.shown = {"faults", COLUMN_NUMBER}},
    {.shown = {"mark", COLUMN_NUMBER}, .real_format = "%.2f"},
    {.shown = {"student_id", COLUMN_TEXT}},
    {.shown = {"late", COLUMN_BOOLEAN}},
    {.shown = {"pseudonym", COLUMN_TEXT}},
    {.shown = {"files", COLUMN_TEXT}},
    {.shown = {"left_out", COLUMN_TEXT}, .only_as_data = true},
    {.shown = {"same_moves_as", COLUMN_TEXT}, .only_as_data = true},
    {.shown = {"provisional", COLUMN_BOOLEAN}, .only_as_data = true},
    {.shown = {"reason", COLUMN_TEXT}},
};

/* Every format is drawn from this. It has a key for each column. */
static json_t *row_json(const grade *row) {
    const standing *place = row->standing;
    const submission_facts *submitted = row->submitted;
    const struct {
        const char *key;
        json_t *value;
    } cells[] = {
        {"strategy", json_text(row->name)},
        {"status", json_string(place ? "ranked" : "rejected")},
        {"rank", place ? json_integer(place->rank) : json_null()},
        {"total", place ? json_integer(place->totals->total) : json_null()},
        {"share", json_finite(place ? place->share : NAN)},
        {"faults", json_integer(place ? place->totals->faults.count : 0)},
        {"mark", json_finite(row->mark)},
        {"student_id", text_or_null(submitted->student_id)},
        {"late", submitted->lateness == LATENESS_UNKNOWN
                     ? json_null()
                     : json_boolean(submitted->lateness == LATENESS_LATE)},
        {"pseudonym", text_or_null(row->pseudonym)},
        {"files", file_names(&submitted->files)},
        {"left_out", file_names(&submitted->left_out)},
        {"same_moves_as", alike_names(row)},
        {"provisional", json_boolean(row->is_provisional)},
        {"reason", text_or_null(row->rejection)},
    };
    json_t *object = must(json_object());
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        json_object_set_new(object, cells[i].key, cells[i].value);
    }
    return object;
}

static void add_cell(table *rows, const json_t *value, const char *real_format) {
    if (json_is_real(value)) {
        table_add_real(rows, real_format, json_real_value(value));
    } else if (json_is_integer(value)) {
        table_add_integer(rows, json_integer_value(value));
    } else if (json_is_boolean(value)) {
        table_add_text(rows, json_is_true(value) ? "true" : "false");
    } else {
        char *text = string_copy(json_string_value(value));
        for (size_t i = 0; i < json_array_size(value); i++) {
            string_append(&text, "%s%s", i ? "; " : "",
                          json_string_value(json_array_get(value, i)));
        }
        table_add_text(rows, text);
        free(text);
    }
}

/* People are spared a column that is empty all the way down. */
static bool is_shown(const sheet_column *which, output_format format, const json_t *list) {
    if (format_is_data(format) || which->only_as_data) {
        return format_is_data(format);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_null(json_object_get(json_array_get(list, i), which->shown.name))) {
            return true;
        }
    }
    return which->real_format != NULL;
}

static void print_table(FILE *out, output_format format, const json_t *list) {
    column shown[COUNT_OF(columns)];
    const char *real_formats[COUNT_OF(columns)];
    size_t count = 0;
    for (const sheet_column *each = columns; each < columns + COUNT_OF(columns); each++) {
        if (is_shown(each, format, list)) {
            real_formats[count] = format_is_data(format) ? "%.15g" : each->real_format;
            shown[count++] = each->shown;
        }
    }
    table *rows = table_start(out, format, shown, count);
    for (size_t i = 0; i < json_array_size(list); i++) {
        for (size_t k = 0; k < count; k++) {
            add_cell(rows, json_object_get(json_array_get(list, i), shown[k].name),
                     real_formats[k]);
        }
    }
    table_finish(rows);
}

/* Frees `text`. */
static void note(FILE *out, output_format format, char *text) {
    if (format_is_data(format)) {
        console_note("%s", text);
    } else {
        table_remark(out, format, "%s", text);
    }
    free(text);
}

static char *scale_in_words(const grades *sheet) {
    ranking measure = sheet->all.settings.rank_by;
    if (sheet->curve.count == 0) {
        return string_copy("Marks need a scale that fits the run, such as "
                           "--set 'grading.scale=idle 0, bfs 60, planner 100'.");
    }
    char *text = string_format("Marks, by %s:", measure_name(measure));
    for (size_t i = 0; i < sheet->curve.count; i++) {
        const curve_point *point = &sheet->curve.points[i];
        string_append(&text, " %s at %s (%s)%s", format_real(point->mark).text,
                      format_result(point->result, measure).text,
                      point->entrant ? point->entrant->totals->name : "idle, not moving",
                      i + 1 < sheet->curve.count ? "," : ".");
    }
    return text;
}

static char *alike_in_words(const grade *first) {
    char *text = string_format("The same moves on every grid: %s", first->name);
    for (const grade *other = first->next_alike; other; other = other->next_alike) {
        string_append(&text, "%s%s", other->next_alike ? ", " : " and ", other->name);
    }
    string_append(&text, ".");
    return text;
}

static char *doubt_in_words(const grade *row) {
    if (row->rejection) {
        return string_format("Provisional: the machine may be to blame for rejecting %s.",
                             row->name);
    }
    return string_format(
        "Provisional: the machine may be to blame for %" PRId64 " of the results of %s%s.",
        row->by_chance, row->name, row->is_anchor ? ", on which every mark rests" : "");
}

void sheet_print_notes(FILE *out, output_format format, const grades *sheet) {
    const grade *end = sheet->rows + sheet->count;
    table_remark(out, format, "%s", "");
    note(out, format, scale_in_words(sheet));
    for (const grade *row = sheet->rows; row < end; row++) {
        if (row->first_alike == row) {
            note(out, format, alike_in_words(row));
        }
    }
    for (const grade *row = sheet->rows; row < end; row++) {
        if (row->by_chance > 0 || (row->rejection && row->is_provisional)) {
            note(out, format, doubt_in_words(row));
        }
    }
    notice_print(out, format, &sheet->all, true);
    for (size_t i = 0; i < sheet->all.passed_over.count; i++) {
        note(out, format, string_format("Passed over: %s", sheet->all.passed_over.items[i]));
    }
}

void sheet_print(FILE *out, output_format format, const grades *sheet) {
    json_t *list = must(json_array());
    for (size_t i = 0; i < sheet->count; i++) {
        json_array_append_new(list, row_json(&sheet->rows[i]));
    }
    if (format == FORMAT_JSON) {
        json_print(out, list);
    } else {
        print_table(out, format, list);
        json_decref(list);
    }
    sheet_print_notes(out, format, sheet);
}
