#include "arena/base/spreadsheet.h"

#include <string.h>

#include <csv.h>

typedef struct reading {
    spreadsheet sheet;
    string_list row;
    size_t first_width; /* of the first row that has any cells */
    bool is_whole;
} reading;

static void on_cell(void *text, size_t size, void *context) {
    reading *in = context;
    string_list_add(&in->row, bytes_copy(text ? text : "", size));
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    reading *in = context;
    in->first_width = in->first_width ? in->first_width : in->row.count;
    *APPEND(in->sheet.rows, in->sheet.count) = in->row;
    in->row = (string_list){0};
}

static int is_never_trimmed(unsigned char character) {
    (void)character;
    return false;
}

static reading read_with(const char *text, char delimiter) {
    reading in = {.sheet.delimiter = delimiter};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_space_func(&parser, is_never_trimmed);
    size_t size = strlen(text);
    in.is_whole = csv_parse(&parser, text, size, on_cell, on_row, &in) == size &&
                  csv_fini(&parser, on_cell, on_row, &in) == 0;
    csv_free(&parser);
    string_list_free(&in.row);
    return in;
}

bool spreadsheet_parse(const desc_text *text, spreadsheet *sheet, desc_error *error) {
    const char *start = text->data, *delimiters = ",;\t";
    size_t choices = strlen(delimiters);
    if (strncmp(start, "sep=", 4) == 0 && start[4] && start[5] == '\n') {
        delimiters = start + 4;
        choices = 1;
        start += 6;
    }
    reading best = read_with(start, delimiters[0]);
    for (size_t i = 1; i < choices; i++) {
        reading other = read_with(start, delimiters[i]);
        bool is_better = other.first_width > best.first_width;
        spreadsheet_free(is_better ? &best.sheet : &other.sheet);
        best = is_better ? other : best;
    }
    *sheet = best.sheet;
    if (!best.is_whole) {
        spreadsheet_free(sheet);
        return desc_fail_at(error, text->name, 0, 0,
                            "row %zu has a quotation mark that is out of place or never closed; "
                            "save the sheet as CSV again",
                            best.sheet.count + 1);
    }
    return true;
}

void spreadsheet_print(FILE *out, const spreadsheet *sheet, const char *line_end) {
    const char special[] = {sheet->delimiter, '"', '\n', '\0'};
    for (const string_list *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        for (size_t i = 0; i < row->count; i++) {
            if (i > 0) {
                fputc(sheet->delimiter, out);
            }
            if (strpbrk(row->items[i], special)) {
                csv_fwrite(out, row->items[i], strlen(row->items[i]));
            } else {
                fputs(row->items[i], out);
            }
        }
        fputs(line_end, out);
    }
}

void spreadsheet_free(spreadsheet *sheet) {
    for (size_t i = 0; i < sheet->count; i++) {
        string_list_free(&sheet->rows[i]);
    }
    free(sheet->rows);
    *sheet = (spreadsheet){0};
}
