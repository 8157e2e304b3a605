#include "arena/views/grade/sheet.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/grade/decide.h"
#include "arena/views/report/notice.h"

static json_t *names_json(const string_list *list) {
    json_t *names = must(json_array());
    for (size_t i = 0; i < list->count; i++) {
        json_array_append_new(names, json_text(list->items[i]));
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
    bool is_wordy; /* too wide for a terminal; Markdown has these last */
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
    {.shown = {"pseudonym", COLUMN_TEXT}, .is_wordy = true},
    {.shown = {"files", COLUMN_TEXT}, .is_wordy = true},
    {.shown = {"left_out", COLUMN_TEXT}, .only_as_data = true},
    {.shown = {"same_moves_as", COLUMN_TEXT}, .only_as_data = true},
    {.shown = {"provisional", COLUMN_BOOLEAN}, .only_as_data = true},
    {.shown = {"reason", COLUMN_TEXT}, .is_wordy = true},
    {.shown = {"review", COLUMN_TEXT}, .is_wordy = true},
    {.shown = {"mark_before", COLUMN_NUMBER}, .real_format = "%.2f"},
    {.shown = {"penalty", COLUMN_NUMBER}, .real_format = "%g"},
    {.shown = {"with", COLUMN_TEXT}},
};

/* Every format is drawn from this. It has a key for each column. */
static json_t *row_json(const grade *row) {
    const graded_work nothing = {.submitted = &(submission_facts){0}, .mark = NAN};
    const graded_work *work = row->work ? row->work : &nothing;
    const standing *place = work->standing;
    const submission_facts *submitted = work->submitted;
    const struct {
        const char *key;
        json_t *value;
    } cells[] = {
        {"strategy", json_text(row->name)},
        {"status", json_string(place       ? "ranked"
                               : row->work ? "rejected"
                                           : "absent")},
        {"rank", place ? json_integer(place->rank) : json_null()},
        {"total", place ? json_integer(place->totals->total) : json_null()},
        {"share", json_finite(place ? place->share : NAN)},
        {"faults", json_integer(place ? place->totals->faults.count : 0)},
        {"mark", json_finite(row->mark)},
        {"student_id", text_or_null(row->student_id)},
        {"late", submitted->lateness == LATENESS_UNKNOWN
                     ? json_null()
                     : json_boolean(submitted->lateness == LATENESS_LATE)},
        {"pseudonym", text_or_null(row->pseudonym)},
        {"files", names_json(&submitted->files)},
        {"left_out", names_json(&submitted->left_out)},
        {"same_moves_as", names_json(&row->same_moves_as)},
        {"provisional", json_boolean(work->is_provisional)},
        {"reason", text_or_null(work->rejection)},
        {"review", text_or_null(row->review)},
        {"mark_before", json_finite(work->mark)},
        {"penalty", row->penalty > 0 ? json_real(row->penalty) : json_null()},
        {"with", text_or_null(grade_partner(row))},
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

static bool tells_anything(const char *key, const json_t *row) {
    const json_t *value = json_object_get(row, key);
    return strcmp(key, "mark_before") == 0 ? !json_equal(value, json_object_get(row, "mark"))
                                           : strcmp(key, "mark") == 0 || !json_is_null(value);
}

/* People are spared a column that tells nothing all the way down. */
static bool is_shown(const sheet_column *which, output_format format, const json_t *list) {
    if (which->is_wordy && format == FORMAT_TABLE) {
        return false;
    }
    bool is_wanted = format_is_data(format);
    for (size_t i = 0; !is_wanted && !which->only_as_data && i < json_array_size(list); i++) {
        is_wanted = tells_anything(which->shown.name, json_array_get(list, i));
    }
    return is_wanted;
}

static void print_table(FILE *out, output_format format, const json_t *list) {
    column shown[COUNT_OF(columns)];
    const char *real_formats[COUNT_OF(columns)];
    size_t count = 0;
    for (int last = false; last <= true; last++) {
        for (const sheet_column *each = columns; each < columns + COUNT_OF(columns); each++) {
            if ((each->is_wordy && !format_is_data(format)) == last &&
                is_shown(each, format, list)) {
                real_formats[count] = format_is_data(format) ? "%.15g" : each->real_format;
                shown[count++] = each->shown;
            }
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

/* As in "LEAD a, b and c." */
static char *names_in_words(char *lead, const string_list *names, bool has_one_before) {
    for (size_t i = 0; i < names->count; i++) {
        string_append(&lead, "%s%s%s",
                      i == 0 && !has_one_before ? " "
                      : i + 1 < names->count    ? ", "
                                                : " and ",
                      names->items[i], i + 1 < names->count ? "" : ".");
    }
    return lead;
}

static void note_same_moves(FILE *out, output_format format, const grades *sheet) {
    string_list named = {0};
    for (const grade *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        const string_list *others = &row->same_moves_as;
        if (others->count == 0 || string_list_has(&named, row->name)) {
            continue;
        }
        char *lead =
            string_format("The same moves on %s: %s",
                          row->is_same_throughout ? "every grid" : "most grids", row->name);
        note(out, format, names_in_words(lead, others, true));
        for (size_t i = 0; i < others->count; i++) {
            string_list_add(&named, string_copy(others->items[i]));
        }
    }
    string_list_free(&named);
}

static void note_names(FILE *out, output_format format, const char *lead,
                       const string_list *names) {
    if (names->count > 0) {
        note(out, format, names_in_words(string_copy(lead), names, false));
    }
}

static char *doubt_in_words(const graded_work *work) {
    if (work->rejection) {
        return string_format("Provisional: the machine may be to blame for rejecting %s.",
                             work->name);
    }
    return string_format(
        "Provisional: the machine may be to blame for %" PRId64 " of the results of %s%s.",
        work->by_chance, work->name, work->is_anchor ? ", on which every mark rests" : "");
}

static void note_reviews(FILE *out, output_format format, const grades *sheet) {
    size_t count = grades_to_review(sheet);
    if (count > 0) {
        table_remark(out, format, "%s", "");
        note(out, format,
             string_format("%zu to review. Settle each in a [student ID] section of the "
                           "configuration, with entry, mark or reviewed = yes:",
                           count));
    }
    for (const grade *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        if (row->review) {
            char *who = grade_name_with_id(row);
            note(out, format, string_format("  %s: %s", who, row->review));
            free(who);
        }
    }
}

/* The other formats have a column for the reason. */
static void print_rejections(FILE *out, const grades *sheet) {
    bool has_heading = false;
    for (const grade *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        if (row->work && row->work->rejection) {
            if (!has_heading) {
                fputs("\nRejected:\n", out);
                has_heading = true;
            }
            table_remark(out, FORMAT_TABLE, "  %s: %s", row->name, row->work->rejection);
        }
    }
}

void sheet_print_notes(FILE *out, output_format format, const grades *sheet) {
    if (format == FORMAT_TABLE) {
        print_rejections(out, sheet);
    }
    table_remark(out, format, "%s", "");
    note(out, format, scale_in_words(sheet));
    note_same_moves(out, format, sheet);
    for (const graded_work *work = sheet->works; work < sheet->works + sheet->work_count; work++) {
        if (work->by_chance > 0 || (work->rejection && work->is_provisional)) {
            note(out, format, doubt_in_words(work));
        }
    }
    notice_print(out, format, &sheet->all, true);
    for (size_t i = 0; i < sheet->all.passed_over.count; i++) {
        note(out, format, string_format("Passed over: %s", sheet->all.passed_over.items[i]));
    }
    note_names(out, format, "Excluded:", &sheet->excluded);
    note_names(out, format,
               "Handed in nothing, and left as they are in the gradebook:", &sheet->absent);
    note_reviews(out, format, sheet);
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
