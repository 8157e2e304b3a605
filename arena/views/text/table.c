#include "arena/views/text/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>
#include <sys/param.h>

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"

struct table {
    FILE *out;
    output_format format;
    const column *columns;
    size_t column_count;
    size_t added;
    string_list cells; /* the headings, then the rows */
};

static void write_csv_cell(FILE *out, const char *text, bool is_text) {
    /* A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
    char first = text[strspn(text, " ")];
    bool formula = is_text && first && strchr("=+-@", first);
    bool quoted = formula || strpbrk(text, ",\";");
    fputs(formula ? "\"'" : quoted ? "\"" : "", out);
    for (; *text; text++) {
        if (*text == '"') {
            putc('"', out);
        }
        putc(*text, out);
    }
    fputs(quoted ? "\"" : "", out);
}

static bool is_alphanumeric(char c) {
    return (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

static char *markdown_escaped(const char *text) {
    char *escaped = must(malloc(2 * strlen(text) + 1));
    char *out = escaped;
    for (const char *at = text; *at; at++) {
        bool inside_word = at > text && is_alphanumeric(at[-1]) && is_alphanumeric(at[1]);
        bool starts_link = (*at == ':' && at[1] == '/') ||
                           (*at == '.' && at - text >= 3 && strncmp(at - 3, "www", 3) == 0);
        if (strchr("\\`*[]<>|~&#$@!", *at) || (*at == '_' && !inside_word) || starts_link) {
            *out++ = '\\';
        }
        *out++ = *at;
    }
    *out = '\0';
    return escaped;
}

static char *cell_for(output_format format, const char *text) {
    char *safe = safe_line(text);
    if (format != FORMAT_MARKDOWN) {
        return safe;
    }
    char *escaped = markdown_escaped(safe);
    free(safe);
    return escaped;
}

void table_add_text(table *rows, const char *text) {
    size_t at = rows->added % rows->column_count;
    bool is_heading = rows->added++ < rows->column_count;
    char *cell = cell_for(rows->format, text);
    if (rows->format != FORMAT_CSV) {
        string_list_add(&rows->cells, cell);
        return;
    }
    write_csv_cell(rows->out, cell, is_heading || rows->columns[at].kind == COLUMN_TEXT);
    fputs(at + 1 < rows->column_count ? "," : "\r\n", rows->out);
    free(cell);
}

void table_add(table *rows, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = string_format_list(format, values);
    va_end(values);
    table_add_text(rows, text);
    free(text);
}

void table_add_integer(table *rows, int64_t value) {
    table_add(rows, "%" PRId64, value);
}

void table_add_real(table *rows, const char *format, double value) {
    if (isnan(value)) {
        table_add_text(rows, "");
    } else {
        table_add(rows, format, value);
    }
}

table *table_start(FILE *out, output_format format, const column *columns, size_t column_count) {
    table *rows = allocate(1, sizeof *rows);
    *rows = (table){.out = out, .format = format, .columns = columns, .column_count = column_count};
    for (size_t i = 0; i < column_count; i++) {
        table_add_text(rows, columns[i].name);
    }
    return rows;
}

static bool is_right_aligned(const column *of) {
    return of->kind == COLUMN_NUMBER || of->kind == COLUMN_FIGURE;
}

static void write_row(const table *rows, char *const *cells, const int *widths) {
    bool markdown = rows->format == FORMAT_MARKDOWN;
    int owed = 0; /* blanks are written only once something follows them */
    for (size_t i = 0; i < rows->column_count; i++) {
        int padding = widths[i] - text_width(cells[i]);
        int before = is_right_aligned(&rows->columns[i]) ? padding : 0;
        if (markdown) {
            fprintf(rows->out, "| %*s%s%*s ", before, "", cells[i], padding - before, "");
        } else if (*cells[i]) {
            fprintf(rows->out, "%*s%s", owed + before, "", cells[i]);
            owed = padding - before + 2;
        } else {
            owed += padding + 2;
        }
    }
    fputs(markdown ? "|" : "", rows->out);
}

static void write_markdown_rule(const table *rows, const int *widths) {
    for (size_t i = 0; i < rows->column_count; i++) {
        fputc('|', rows->out);
        for (int dash = 0; dash <= widths[i]; dash++) {
            fputc('-', rows->out);
        }
        fputc(is_right_aligned(&rows->columns[i]) ? ':' : '-', rows->out);
    }
    fputs("|\n", rows->out);
}

static void write_aligned(const table *rows) {
    int *widths = allocate(rows->column_count, sizeof *widths);
    for (size_t i = 0; i < rows->cells.count; i++) {
        int width = text_width(rows->cells.items[i]);
        widths[i % rows->column_count] = MAX(widths[i % rows->column_count], width);
    }
    bool bold = rows->format == FORMAT_TABLE && console_has_colour(rows->out);
    fputs(bold ? "\033[1m" : "", rows->out);
    write_row(rows, rows->cells.items, widths);
    fputs(bold ? "\033[m\n" : "\n", rows->out);
    if (rows->format == FORMAT_MARKDOWN) {
        write_markdown_rule(rows, widths);
    }
    for (size_t i = rows->column_count; i < rows->cells.count; i += rows->column_count) {
        write_row(rows, &rows->cells.items[i], widths);
        fputc('\n', rows->out);
    }
    free(widths);
}

static json_t *json_cell(const column *of, const char *cell) {
    if (of->kind == COLUMN_TEXT || of->kind == COLUMN_FIGURE) {
        return json_text(cell);
    }
    json_t *value = json_loads(cell, JSON_DECODE_ANY, NULL);
    return value ? value : json_null();
}

static void write_json(const table *rows) {
    json_t *array = must(json_array());
    for (size_t first = rows->column_count; first < rows->cells.count;
         first += rows->column_count) {
        json_t *object = must(json_object());
        for (size_t i = 0; i < rows->column_count; i++) {
            json_object_set_new(object, rows->columns[i].name,
                                json_cell(&rows->columns[i], rows->cells.items[first + i]));
        }
        json_array_append_new(array, object);
    }
    json_print(rows->out, array);
}

void table_finish(table *rows) {
    if (rows->format == FORMAT_JSON) {
        write_json(rows);
    } else if (rows->format != FORMAT_CSV) {
        write_aligned(rows);
    }
    string_list_free(&rows->cells);
    free(rows);
}

void table_remark(FILE *out, output_format format, const char *line, ...) {
    if (format == FORMAT_JSON || format == FORMAT_CSV) {
        return;
    }
    va_list values;
    va_start(values, line);
    char *text = string_format_list(line, values);
    va_end(values);
    /* In Markdown each remark is a paragraph, and indentation would make it code. */
    bool markdown = format == FORMAT_MARKDOWN;
    char *safe = cell_for(format, text + (markdown ? strspn(text, " ") : 0));
    if (!markdown || *safe) {
        fprintf(out, "%s%s\n", markdown ? "\n" : "", safe);
    }
    free(safe);
    free(text);
}
