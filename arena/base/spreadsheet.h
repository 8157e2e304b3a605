/* A table that a spreadsheet program or a platform saved as CSV, read by libcsv. */
#pragma once

#include <stdio.h>

#include "arena/base/memory.h"
#include "core/formats/text.h"

typedef struct spreadsheet {
    string_list *rows; /* the cells as they stand, blanks and all; an empty line has none */
    size_t count;
    char delimiter;
} spreadsheet;

/* The delimiter is the one in Excel's `sep=` line, which is no row. Without that line it is the
 * comma, semicolon or tab that gives the most cells in the first row that has any. */
bool spreadsheet_parse(const desc_text *text, spreadsheet *sheet, desc_error *error);

/* A cell is quoted only if it must be. The caller checks the stream. */
void spreadsheet_print(FILE *out, const spreadsheet *sheet, const char *line_end);

void spreadsheet_free(spreadsheet *sheet);
