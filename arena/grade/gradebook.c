#include "arena/grade/gradebook.h"

#include <math.h>
#include <string.h>

#include "arena/base/output_file.h"
#include "arena/base/value.h"
#include "arena/inputs/config/decisions.h"

#define DIGITS "0123456789"
#define MAX_GRADEBOOK_FILE (64 * DESC_MIB)
#define NO_COLUMN SIZE_MAX

/* ---- Cells ---- */

/* Without the blanks around it, no-break spaces among them. */
static char *trimmed(const char *cell) {
    desc_line line = {0};
    return desc_text_next(&(desc_text){.data = (char *)cell, .size = strlen(cell)}, &line)
               ? bytes_copy(line.start, line.length)
               : string_copy("");
}

static bool is_blank(const char *cell) {
    return !desc_text_next(&(desc_text){.data = (char *)cell, .size = strlen(cell)},
                           &(desc_line){0});
}

/* A whole number loses its leading zeros, the marks between its thousands and a ".00". */
static char *plain_form(const char *cell) {
    char *text = trimmed(cell), *digits = string_copy(text), *end = digits;
    const char *at = text + strspn(text, DIGITS);
    for (end += at - text; at > text && *at && strchr(".,' ", *at) && strspn(at + 1, DIGITS) == 3;
         at += 4) {
        end = mempcpy(end, at + 1, 3);
    }
    *end = '\0';
    bool is_whole = at > text && (!*at || (strchr(".,", *at) && !at[1 + strspn(at + 1, "0")]));
    char *plain =
        string_copy(is_whole ? digits + strspn(digits, "0") - !digits[strspn(digits, "0")] : text);
    free(digits);
    free(text);
    return plain;
}

bool gradebook_cell_is(const char *cell, const char *text) {
    char *one = plain_form(cell), *other = plain_form(text);
    bool is_same = student_name_is_same(one, other);
    free(other);
    free(one);
    return is_same;
}

/* As the platforms read it, the last point or comma is the decimal one. NaN if it is no number. */
static double points_of(const char *cell) {
    char *text = trimmed(cell), *end = text;
    for (const char *at = text; *at; at++) {
        if (!strchr(".,", *at)) {
            *end++ = *at;
        } else if (!strpbrk(at + 1, ".,")) {
            *end++ = '.';
        }
    }
    *end = '\0';
    double points;
    bool is_number = parse_real(text, 0, 1e9, &points, &(desc_error){0});
    free(text);
    return is_number ? points : NAN;
}

static const char *cell_at(const gradebook *book, size_t row, size_t column) {
    const string_list *cells = &book->table.rows[row];
    return column < cells->count ? cells->items[column] : "";
}

static size_t width_of(const gradebook *book) {
    return book->table.rows[0].count;
}

static size_t column_headed(const gradebook *book, const char *heading) {
    for (size_t column = 0; column < width_of(book); column++) {
        if (gradebook_cell_is(cell_at(book, 0, column), heading)) {
            return column;
        }
    }
    return NO_COLUMN;
}

/* For a column that may have been moved, or may be headed in another language. */
static size_t column_headed_or(const gradebook *book, const char *heading, size_t usual) {
    size_t found = column_headed(book, heading);
    return found == NO_COLUMN ? usual : found;
}

/* ---- Rows ---- */

static size_t filled_width(const string_list *cells) {
    size_t width = cells->count;
    while (width > 0 && is_blank(cells->items[width - 1])) {
        width--;
    }
    return width;
}

/* Moodle takes only rows that are all of one width, and Canvas takes a column without a heading for
 * a new assignment. */
static bool square_table(spreadsheet *table, desc_error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < table->count; i++) {
        if (filled_width(&table->rows[i]) > 0) {
            table->rows[kept++] = table->rows[i];
        } else {
            string_list_free(&table->rows[i]);
        }
    }
    table->count = kept;
    size_t width = kept > 0 ? filled_width(table->rows) : 0;
    for (string_list *row = table->rows; width > 0 && row < table->rows + kept; row++) {
        if (filled_width(row) > width) {
            return desc_fail(error,
                             "the row that begins '%.60s' has more cells than the first; the "
                             "platform's header must come first, so remove any rows above it",
                             row->items[0]);
        }
        while (row->count > width) {
            free(row->items[--row->count]);
        }
        while (row->count < width) {
            string_list_add(row, string_copy(""));
        }
    }
    return kept > 1 || desc_fail(error, "it lists no students");
}

/* Takes over the id and the name. */
static bool add_student(gradebook *book, size_t row, char *id, char *name, desc_error *error) {
    *APPEND(book->students, book->count) = (gradebook_student){row, id, name};
    if (!*id || id[strspn(id, DIGITS)]) {
        return desc_fail(
            error,
            "the row of '%.60s' has the id '%.60s', which is no whole number; remove a row that "
            "was added, or export the file again if a spreadsheet spoilt it",
            name, id);
    }
    for (size_t i = 0; i + 1 < book->count; i++) {
        if (strcmp(book->students[i].id, id) == 0) {
            return desc_fail(error, "two rows have the id %.60s; keep one", id);
        }
    }
    return true;
}

/* ---- Canvas ---- */

/* Where the "(ID)" of an assignment's heading starts, or NULL. */
static const char *assignment_id(const char *heading) {
    const char *open = strrchr(heading, '(');
    size_t digits = open ? strspn(open + 1, DIGITS) : 0;
    return digits > 0 && open[1 + digits] == ')' && is_blank(open + 2 + digits) ? open : NULL;
}

static bool is_assignment_called(const char *heading, const char *asked) {
    const char *open = assignment_id(heading);
    char *title = bytes_copy(heading, (size_t)(open - heading));
    char *id = bytes_copy(open + 1, strspn(open + 1, DIGITS));
    bool fits = gradebook_cell_is(heading, asked) || gradebook_cell_is(title, asked) ||
                strcmp(id, asked) == 0;
    free(id);
    free(title);
    return fits;
}

/* In place of its points, a column of totals has "(read only)" in the site's language. */
static bool choose_assignment(gradebook *book, size_t points_row, const char *asked,
                              desc_error *error) {
    suggestion all = {.typed = ""}, fitting = {.typed = ""};
    size_t count = 0;
    for (size_t column = book->details_end; column < width_of(book); column++) {
        const char *heading = cell_at(book, 0, column);
        const char *points = points_row ? cell_at(book, points_row, column) : "";
        if (!assignment_id(heading) || (!is_blank(points) && isnan(points_of(points)))) {
            continue;
        }
        suggestion_offer(&all, heading);
        if (!asked || is_assignment_called(heading, asked)) {
            suggestion_offer(&fitting, heading);
            count++;
            book->column = column;
            book->points = is_blank(points) ? 0 : points_of(points);
        }
    }
    if (!*all.all) {
        return desc_fail(error, "it has no assignment's column; publish the assignment, and export "
                                "the gradebook again");
    }
    if (count == 0) {
        return desc_fail(error, "'%s' is no assignment's column; give --column one of these: %s",
                         asked, all.all);
    }
    return count == 1 ||
           desc_fail(error, "there is a choice of columns; give --column one of these: %s",
                     fitting.all);
}

/* The id follows the name, which has one column or two. Rows without one describe the columns. */
static bool read_canvas(gradebook *book, size_t id_column, const char *asked, desc_error *error) {
    size_t section = column_headed(book, "Section"), points_row = 0;
    book->platform = LAYOUT_CANVAS;
    book->details_end = section == NO_COLUMN ? id_column + 1 : section;
    for (size_t row = 1; row < book->table.count; row++) {
        const char *first = cell_at(book, row, 0), *id = cell_at(book, row, id_column);
        if (is_blank(id) && book->count == 0 && (!points_row || is_blank(first))) {
            points_row = is_blank(first) ? points_row : row;
        } else if (!add_student(book, row, plain_form(id),
                                id_column == 1
                                    ? trimmed(first)
                                    : string_format("%s, %s", first, cell_at(book, row, 1)),
                                error)) {
            return false;
        }
    }
    return choose_assignment(book, points_row, asked, error);
}

/* ---- Moodle ---- */

/* The number of "Participant 71", or NULL. */
static char *participant_id(const char *cell) {
    char *text = trimmed(cell);
    size_t start = strlen(text);
    while (start > 0 && strchr(DIGITS, text[start - 1])) {
        start--;
    }
    char *id = text[start] && strcspn(text, DIGITS) == start && start > 0
                   ? string_copy(text + start)
                   : NULL;
    free(text);
    return id;
}

/* Whatever its heading, the column of the maximum has the same number in every row. */
static double common_points(const gradebook *book, size_t column) {
    double points = points_of(cell_at(book, 1, column));
    for (size_t row = 2; row < book->table.count; row++) {
        points = points_of(cell_at(book, row, column)) == points ? points : NAN;
    }
    return points;
}

/* The grade stands before its maximum, and after that come only dates and words. */
static size_t find_grade_column(const gradebook *book) {
    size_t found = column_headed(book, "Grade");
    for (size_t column = width_of(book) - 1; found == NO_COLUMN && column > 1; column--) {
        bool fits = common_points(book, column) > 0;
        for (size_t row = 1; fits && row < book->table.count; row++) {
            const char *cell = cell_at(book, row, column - 1);
            fits = is_blank(cell) || !isnan(points_of(cell));
        }
        found = fits ? column - 1 : found;
    }
    return found;
}

static bool choose_grade_column(gradebook *book, const char *asked, desc_error *error) {
    size_t found = find_grade_column(book);
    book->column = book->details_end = asked ? column_headed(book, asked) : found;
    if (found != NO_COLUMN && book->column != found) {
        return desc_fail(
            error,
            "Moodle takes marks from the column '%.80s', and not from '%s'; leave out --column",
            cell_at(book, 0, found), asked);
    }
    if (book->column == NO_COLUMN) {
        return desc_fail(error, "no column of grades was found; give its heading with --column");
    }
    double points = common_points(book, column_headed_or(book, "Maximum Grade", book->column + 1));
    book->points = isnan(points) ? 0 : points;
    /* In place of a maximum, a scale's words stand one to a line. */
    return !strchr(cell_at(book, 1, book->column + 1), '\n') || !isnan(points) ||
           desc_fail(error, "this assignment is graded in words; set its grade's type to points, "
                            "and download the worksheet again");
}

static bool read_moodle(gradebook *book, const char *asked, desc_error *error) {
    size_t ids = column_headed_or(book, "Identifier", 0),
           names = column_headed_or(book, "Full name", 1);
    book->platform = LAYOUT_MOODLE;
    for (size_t row = 1; row < book->table.count; row++) {
        char *id = participant_id(cell_at(book, row, ids));
        if (!id && row == 1) {
            return desc_fail(
                error, "this is neither Canvas's gradebook export, which begins Student,ID, nor "
                       "Moodle's grading worksheet, whose rows begin as in 'Participant 71'");
        }
        if (!add_student(book, row, id ? id : trimmed(cell_at(book, row, ids)),
                         trimmed(cell_at(book, row, names)), error)) {
            return false;
        }
    }
    return choose_grade_column(book, asked, error);
}

/* ---- Files ---- */

static bool read_table(gradebook *book, const char *asked, desc_error *error) {
    size_t id_column = column_headed(book, "ID");
    return id_column == 1 || (id_column == 2 && column_headed(book, "LastName") == 0)
               ? read_canvas(book, id_column, asked, error)
               : read_moodle(book, asked, error);
}

bool gradebook_parse(const char *path, const desc_bytes *bytes, const char *column, gradebook *book,
                     desc_error *error) {
    const char *line_end = memchr(bytes->data, '\n', bytes->size);
    *book = (gradebook){
        path, .has_byte_order_mark = bytes->size > 0 && (unsigned char)bytes->data[0] >= 0xEF,
        .has_crlf = line_end && memchr(bytes->data, '\r', (size_t)(line_end - bytes->data))};
    if (bytes->size >= 4 && memcmp(bytes->data, "PK\3\4", 4) == 0) {
        return desc_fail_at(error, path, 0, 0,
                            "this is a workbook or an archive; save the sheet as CSV");
    }
    desc_text text;
    bool ok = desc_text_decode(path, bytes->data, bytes->size, &text, error) &&
              spreadsheet_parse(&text, &book->table, error) &&
              ((square_table(&book->table, error) && read_table(book, column, error)) ||
               desc_fail_at(error, path, 0, 0, "%s", error->message));
    book->table.delimiter = book->table.delimiter == ';' ? ';' : ',';
    desc_text_free(&text);
    return ok;
}

bool gradebook_read(const char *path, const char *column, gradebook *book, desc_error *error) {
    desc_bytes bytes;
    *book = (gradebook){0};
    output_protect(path);
    bool ok = desc_file_read(path, MAX_GRADEBOOK_FILE, &bytes, error) &&
              gradebook_parse(path, &bytes, column, book, error);
    free(bytes.data);
    return ok;
}

void gradebook_print(FILE *out, const gradebook *book) {
    fputs(book->has_byte_order_mark ? "\xEF\xBB\xBF" : "", out);
    spreadsheet_print(out, &book->table, book->has_crlf ? "\r\n" : "\n");
}

void gradebook_free(gradebook *book) {
    for (size_t i = 0; i < book->count; i++) {
        free(book->students[i].id);
        free(book->students[i].name);
    }
    free(book->students);
    spreadsheet_free(&book->table);
    *book = (gradebook){0};
}
