#include "core/formats/grid_file.h"

#include <stdlib.h>
#include <string.h>

static bool next_row(const desc_text *text, desc_line *line) {
    while (desc_text_next(text, line)) {
        if (line->start[0] != ';') {
            return true;
        }
    }
    return false;
}

static bool check_symbols(const desc_text *text, const desc_line *line, desc_error *error) {
    size_t good = strspn(line->start, ".#*");
    if (good >= line->length) {
        return true;
    }
    size_t symbols = 0;
    for (size_t i = 0; i < line->length; i++) {
        symbols += strchr(".#*", line->start[i]) != NULL;
    }
    const char *remedy = "use '.' for a free cell, '#' for a wall and '*' for spam";
    if (memchr(line->start, ';', line->length)) {
        remedy = "a comment takes a line of its own, starting with ';'";
    } else if (2 * symbols < line->length) {
        remedy = "rows hold '.', '#' and '*'; start a title or comment with ';'";
    }
    desc_character_name name;
    return desc_fail_at(error, text->name, line->number, line->column + (long)good,
                        "%s is not a cell; %s", desc_character_name_of(line->start + good, &name),
                        remedy);
}

static bool check_start(const desc_text *text, const desc_line *line, desc_error *error) {
    if (line->length < 2) {
        return desc_fail_at(error, text->name, line->number, 0,
                            "a grid needs at least 2 columns, for the DESC to start on");
    }
    size_t free_cells = strspn(line->start, ".");
    if (free_cells < 2) {
        return desc_fail_at(error, text->name, line->number, line->column + (long)free_cells,
                            "%s on a start cell; the DESC starts on the first two cells of the "
                            "top row, so make them '.'",
                            line->start[free_cells] == '#' ? "a wall" : "spam");
    }
    return true;
}

/* Checks everything and finds the size, before any memory is spent. */
static bool measure(const desc_text *text, desc_grid_use use, desc_pos *size, desc_error *error) {
    desc_line first = {0};
    *size = (desc_pos){0};
    for (desc_line line = {0}; next_row(text, &line); size->row++) {
        if (!check_symbols(text, &line, error)) {
            return false;
        }
        if (line.length > DESC_GRID_MAX_SIDE || size->row == DESC_GRID_MAX_SIDE) {
            return desc_fail_at(error, text->name, line.number, 0,
                                "too many %s; the limit for a grid is %dx%d, so use a smaller one",
                                size->row == DESC_GRID_MAX_SIDE ? "rows" : "columns",
                                DESC_GRID_MAX_SIDE, DESC_GRID_MAX_SIDE);
        }
        if (size->row == 0) {
            first = line;
        } else if (line.length != first.length) {
            return desc_fail_at(error, text->name, line.number, 0,
                                "this row has %zu cells, but the first (line %ld) has %zu; make "
                                "all rows the same length",
                                line.length, first.number, first.length);
        }
    }
    if (size->row == 0) {
        return desc_fail_at(error, text->name, 1, 0,
                            "the grid is empty; draw its rows with '.', '#' and '*'");
    }
    size->col = (int32_t)first.length;
    return use != DESC_GRID_FOR_GAME || check_start(text, &first, error);
}

bool desc_grid_parse(const desc_text *text, desc_grid_use use, desc_grid *grid, desc_error *error) {
    desc_pos size;
    *grid = (desc_grid){0};
    if (!measure(text, use, &size, error) || !desc_grid_create(grid, size.row, size.col, error)) {
        return false;
    }
    int32_t row = 0;
    for (desc_line line = {0}; next_row(text, &line); row++) {
        for (int32_t col = 0; col < grid->cols; col++) {
            char symbol = line.start[col];
            *desc_grid_at(grid, row, col) = symbol == '#'   ? DESC_WALL
                                            : symbol == '*' ? DESC_SPAM
                                                            : DESC_FREE;
        }
    }
    return true;
}

bool desc_grid_read(const char *path, desc_grid_use use, desc_grid *grid, desc_error *error) {
    desc_text text;
    *grid = (desc_grid){0};
    bool ok = desc_text_read(path, DESC_GRID_MAX_FILE, &text, error) &&
              desc_grid_parse(&text, use, grid, error);
    desc_text_free(&text);
    return ok;
}

char *desc_grid_format(const desc_grid *grid) {
    char *text = malloc((size_t)grid->rows * (size_t)(grid->cols + 1) + 1);
    if (!text) {
        return NULL;
    }
    char *out = text;
    for (int32_t row = 0; row < grid->rows; row++) {
        for (int32_t col = 0; col < grid->cols; col++) {
            *out++ = desc_cell_symbol(*desc_grid_at(grid, row, col));
        }
        *out++ = '\n';
    }
    *out = '\0';
    return text;
}
