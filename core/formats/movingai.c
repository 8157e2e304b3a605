/* The Moving AI Lab's *.map files: "type octile", "height H", "width W", "map", then the rows. */
#include <string.h>

#include "core/formats/formats.h"

#define PASSABLE ".GS"
#define OBSTACLES "@OTW"

static bool parse_side(const desc_line *line, desc_word key, int32_t *side, desc_error *error) {
    int shown = desc_word_shown(key);
    if (*side != 0) {
        return desc_fail(error, "the %.*s is given twice; remove one", shown, key.start);
    }
    desc_word word = key;
    if (!desc_word_next(line, &word) || !desc_word_number(word, DESC_GRID_MAX_SIDE, side) ||
        *side == 0 || desc_word_next(line, &word)) {
        return desc_fail(error,
                         "the %.*s must be one whole number from 1 to the limit of %d; correct it "
                         "or use a smaller map",
                         shown, key.start, DESC_GRID_MAX_SIDE);
    }
    return true;
}

/* Other types give the same symbols other meanings, or have costs or a third dimension. */
static bool check_type(const desc_line *line, desc_word word, desc_error *error) {
    return !desc_word_next(line, &word) || desc_word_is(word, "octile") ||
           desc_fail(error, "a map of type \"%.*s\" cannot be read; use one of type octile",
                     desc_word_shown(word), word.start);
}

/* Leaves `line` at the header's last line, or at the one that is wrong. */
static bool parse_header(const desc_text *text, desc_line *line, desc_pos *size,
                         desc_error *error) {
    while (desc_format_next(text, line)) {
        desc_word key = {0};
        desc_word_next(line, &key);
        if (desc_word_is(key, "map")) {
            return (size->row > 0 && size->col > 0) ||
                   desc_fail(error,
                             "the %s is missing; put \"height H\" and \"width W\" above this",
                             size->row == 0 ? "height" : "width");
        }
        if (desc_word_is(key, "height") || desc_word_is(key, "width")) {
            if (!parse_side(line, key, desc_word_is(key, "width") ? &size->col : &size->row,
                            error)) {
                return false;
            }
        } else if (!desc_word_is(key, "type")) {
            return desc_fail(
                error,
                "\"%.*s\" has no place in a map's header; write \"type octile\", "
                "\"height H\", \"width W\" and \"map\", each on a line, above the rows",
                desc_word_shown(key), key.start);
        } else if (!check_type(line, key, error)) {
            return false;
        }
    }
    return desc_fail(error, "the file ends in the header; add a line \"map\" and then the rows");
}

/* Here '#' starts a comment only before a blank: "##.." is a row drawn with the wrong symbol. */
static bool next_row(const desc_text *text, desc_line *line) {
    while (desc_text_next(text, line)) {
        if (line->start[0] != ';' && strncmp(line->start, "# ", 2) != 0) {
            return true;
        }
    }
    return false;
}

static bool parse_row(const desc_text *text, const desc_line *line, int32_t row, desc_grid *grid,
                      desc_error *error) {
    size_t good = strspn(line->start, PASSABLE OBSTACLES);
    if (good < line->length) {
        desc_character_name name;
        return desc_fail_at(error, text->name, line->number, line->column + (long)good,
                            "%s is not a cell of a Moving AI map; use one of " PASSABLE
                            " for a free cell and one of " OBSTACLES " for an obstacle",
                            desc_character_name_of(line->start + good, &name));
    }
    if (row == grid->rows) {
        return desc_fail_at(error, text->name, line->number, 0,
                            "more rows than the header's height of %d; make the two agree",
                            grid->rows);
    }
    if (line->length != (size_t)grid->cols) {
        return desc_fail_at(error, text->name, line->number, 0,
                            "this row has %zu cells, but the header's width is %d; make the two "
                            "agree",
                            line->length, grid->cols);
    }
    for (int32_t col = 0; col < grid->cols; col++) {
        *desc_grid_at(grid, row, col) = strchr(PASSABLE, line->start[col]) ? DESC_FREE : DESC_WALL;
    }
    return true;
}

bool desc_movingai_parse(const desc_text *text, desc_map *map, desc_error *error) {
    desc_line line = {0};
    desc_pos size = {0};
    if (!parse_header(text, &line, &size, error)) {
        desc_error_locate(error, text->name, line.number, 0);
        return false;
    }
    if (!desc_grid_create(&map->grid, size.row, size.col, error)) {
        return false;
    }
    int32_t row = 0;
    for (; next_row(text, &line); row++) {
        if (!parse_row(text, &line, row, &map->grid, error)) {
            return false;
        }
    }
    return row == size.row ||
           desc_fail_at(error, text->name, line.number, 0,
                        "the map ends after %d of the %d rows in its header; copy the whole file "
                        "again, or correct the height",
                        row, size.row);
}
