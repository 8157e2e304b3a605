#include "arena/inputs/grids/drawn_sheet.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "arena/base/path.h"
#include "arena/base/spreadsheet.h"
#include "core/formats/grid_file.h"

bool sheet_is_named(const char *path) {
    return path_has_ending(path, ".csv") || path_has_ending(path, ".tsv");
}

/* Past spaces, tabs and no-break spaces. */
static const char *skip_blanks(const char *at) {
    while (*at == ' ' || *at == '\t' || strncmp(at, "\u00A0", 2) == 0) {
        at += *at == ' ' || *at == '\t' ? 1 : 2;
    }
    return at;
}

/* '.', '#' or '*'; NUL if it holds anything else. */
static char symbol_in(const char *cell) {
    cell = skip_blanks(cell);
    if (!*cell) {
        return '.';
    }
    return (char)(strchr(".#*", *cell) && !*skip_blanks(cell + 1) ? *cell : '\0');
}

static bool is_comment(const string_list *row) {
    return row->count > 0 && *skip_blanks(row->items[0]) == ';';
}

static bool is_empty_line(const string_list *row) {
    return row->count == 0 || (row->count == 1 && !*skip_blanks(row->items[0]));
}

typedef struct outline {
    size_t height, width;
    bool is_ragged; /* its writer leaves out the empty cells that end a row */
} outline;

/* Empty lines after the last row are no rows. */
static outline outline_of(const spreadsheet *sheet) {
    outline shape = {0};
    for (size_t i = 0; i < sheet->count; i++) {
        const string_list *row = &sheet->rows[i];
        shape.height = is_empty_line(row) ? shape.height : i + 1;
        if (!is_empty_line(row) && !is_comment(row)) {
            shape.is_ragged |= shape.width > 0 && row->count != shape.width;
            shape.width = MAX(shape.width, row->count);
        }
    }
    return shape;
}

static bool write_row(const string_list *row, const outline *shape, FILE *out, desc_error *error) {
    if (is_comment(row)) {
        fprintf(out, "%.*s", (int)strcspn(row->items[0], "\n"), row->items[0]);
        return true;
    }
    if (is_empty_line(row) && !shape->is_ragged) {
        return desc_fail(error,
                         "this line is empty, and could be a row of free cells or no row; put "
                         "'.' in its first cell, or delete it");
    }
    for (size_t col = 0; col < shape->width; col++) {
        char symbol = symbol_in(col < row->count ? row->items[col] : "");
        if (!symbol) {
            return desc_fail(
                error,
                "'%.40s' in column %zu is not a cell; leave a free cell empty, and put "
                "one '#' for a wall or one '*' for spam, with no titles or headings",
                row->items[col], col + 1);
        }
        fputc(symbol, out);
    }
    return true;
}

static bool convert(const spreadsheet *sheet, desc_text *text, desc_error *error) {
    outline shape = outline_of(sheet);
    if (shape.width > DESC_GRID_MAX_SIDE || shape.height > 2 * (size_t)DESC_GRID_MAX_SIDE) {
        return desc_fail_at(error, text->name, 0, 0,
                            "this sheet is too large; the limit for a grid is %dx%d",
                            DESC_GRID_MAX_SIDE, DESC_GRID_MAX_SIDE);
    }
    free(text->data);
    FILE *out = must(open_memstream(&text->data, &text->size));
    bool ok = true;
    for (size_t i = 0; ok && i < shape.height; i++) {
        ok = write_row(&sheet->rows[i], &shape, out, error) ||
             desc_fail_at(error, text->name, (long)i + 1, 0, "%s", error->message);
        fputc('\n', out);
    }
    fclose(out);
    return ok;
}

bool grid_text_read(const char *path, desc_text *text, desc_error *error) {
    spreadsheet sheet = {0};
    *text = (desc_text){0};
    bool ok = desc_text_read(path, DESC_GRID_MAX_FILE, text, error) &&
              (!sheet_is_named(path) ||
               (spreadsheet_parse(text, &sheet, error) && convert(&sheet, text, error)));
    spreadsheet_free(&sheet);
    return ok;
}

/* In a drawing, no more cells hold words or numbers than hold a wall, spam or nothing. */
bool sheet_is_drawing(const char *path) {
    desc_text text = {0};
    spreadsheet sheet = {0};
    desc_error unused;
    size_t good = 0, bad = 0;
    if (desc_text_read(path, DESC_GRID_MAX_FILE, &text, &unused)) {
        spreadsheet_parse(&text, &sheet, &unused);
    }
    for (size_t i = 0; i < sheet.count; i++) {
        const string_list *row = &sheet.rows[i];
        for (size_t col = 0; !is_comment(row) && col < row->count; col++) {
            *(symbol_in(row->items[col]) ? &good : &bad) += 1;
        }
    }
    spreadsheet_free(&sheet);
    desc_text_free(&text);
    return good > bad;
}
