/* Rows of results in any of the output formats. Whatever a text cell holds stays text. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "core/base/error.h"

typedef enum output_format { FORMAT_TABLE, FORMAT_JSON, FORMAT_CSV, FORMAT_MARKDOWN } output_format;

/* JSON and CSV are for programs; the other two are for people. */
static inline bool format_is_data(output_format format) {
    return format == FORMAT_JSON || format == FORMAT_CSV;
}

/* A number cell holds a number as JSON writes one, a boolean cell "true" or "false"; either may be
 * empty, which JSON gives as null. A figure is text that is aligned like a number, such as "93%".
 */
typedef enum column_kind { COLUMN_TEXT, COLUMN_NUMBER, COLUMN_BOOLEAN, COLUMN_FIGURE } column_kind;

typedef struct column {
    const char *name; /* the heading, and the key in JSON */
    column_kind kind;
} column;

typedef struct table table;

/* `columns` is borrowed. CSV rows are written as they come, so they may be any number; the other
 * formats are written by table_finish. JSON is an array with an object for each row. */
table *table_start(FILE *out, output_format format, const column *columns, size_t column_count);

/* Each fills the next cell, row after row. */
void table_add(table *rows, const char *format, ...) DESC_PRINTF(2, 3);
void table_add_text(table *rows, const char *text);
void table_add_integer(table *rows, int64_t value);
/* `format` takes the one double. NaN leaves the cell empty. */
void table_add_real(table *rows, const char *format, double value);

/* Writes what is left to write, and frees the table. */
void table_finish(table *rows);

/* A line of prose to go with a table: escaped for Markdown, and left out of JSON and CSV. */
void table_remark(FILE *out, output_format format, const char *line, ...) DESC_PRINTF(3, 4);
