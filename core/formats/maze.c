/* Micromouse mazes as text. Lines of posts and lines of cells alternate, four characters to a cell:
 *
 *     o---o---o
 *     |     G |
 *     o   o---o
 *     | S     |
 *     o---o---o
 *
 * Walls stand between the cells, and the outer wall is closed. The search ends at the first G
 * that it enters. Lengths, turns, paths and ROW,COL are all in maze cells, so the path above is
 * "NE". */
#include <string.h>

#include "core/formats/formats.h"

enum { CELL_WIDTH = 4, MAX_LINES = 2 * DESC_MAZE_MAX_SIDE + 1 };

typedef struct reader {
    desc_line line;
    int32_t y, x;   /* of the next character, in the drawing */
    const char *at; /* the next character */
    bool has_start, has_goal;
    desc_map *map;
    desc_error *error;
} reader;

static bool is_no_break_space(const char *at) {
    return at[0] == '\xC2' && at[1] == '\xA0';
}

static size_t count_characters(const desc_line *line) {
    size_t count = 0;
    for (size_t i = 0; i < line->length; i++) {
        count += (line->start[i] & 0xC0) != 0x80;
    }
    return count;
}

/* Takes the next character if it is one of `allowed`. Otherwise fails, and returns NUL. */
static char take(reader *in, const char *allowed, const char *remedy) {
    if (in->at == in->line.start + in->line.length) {
        desc_error_set(in->error,
                       "this line is shorter than the first; draw all %d cells, and close the "
                       "outer wall",
                       in->map->grid.cols);
        return '\0';
    }
    const char *symbol = is_no_break_space(in->at) ? " " : in->at;
    if (!strchr(allowed, *symbol)) {
        desc_character_name name;
        desc_error_set(in->error, "%s does not belong here; %s",
                       desc_character_name_of(symbol, &name), remedy);
        return '\0';
    }
    in->at += symbol == in->at ? 1 : 2;
    in->x++;
    return *symbol;
}

static bool take_post(reader *in) {
    return take(in, "o+ ", "lines of posts and lines of cells alternate, and a post is 'o' or '+'");
}

static bool take_north_side(reader *in, desc_pos cell) {
    bool outer = cell.row == 0 || cell.row == in->map->grid.rows;
    const char *remedy =
        outer ? "close the outer wall with \"---\"" : "between posts put \"---\" or three spaces";
    char same[] = {take(in, outer ? "-" : "- ", remedy), '\0'};
    if (same[0] == '-') {
        desc_maze_close(in->map, cell, DESC_NORTH);
    }
    while (same[0] && in->x % CELL_WIDTH != 0) {
        same[0] = take(in, same, remedy);
    }
    return same[0];
}

static bool take_west_side(reader *in, desc_pos cell) {
    bool outer = cell.col == 0 || cell.col == in->map->grid.cols;
    char side = take(in, outer ? "|" : "| ",
                     outer ? "close the outer wall with '|'" : "between cells put '|' or a space");
    if (side == '|') {
        desc_maze_close(in->map, (desc_pos){cell.row, cell.col - 1}, DESC_EAST);
    }
    return side;
}

static bool take_cell(reader *in, desc_pos cell) {
    const char *allowed = " SsGg";
    for (int i = 1; i < CELL_WIDTH; i++) {
        if (in->has_start && (*in->at == 'S' || *in->at == 's')) {
            return desc_fail(in->error, "a second start; keep one 'S'");
        }
        char symbol = take(in, allowed, "a cell is three spaces, with at most one 'S' or 'G'");
        if (symbol == '\0') {
            return false;
        }
        if (symbol == 'S' || symbol == 's') {
            in->map->start = cell;
            in->has_start = true;
        } else if (symbol != ' ') {
            *desc_grid_at(&in->map->grid, cell.row, cell.col) = DESC_SPAM;
            in->has_goal = true;
        }
        allowed = symbol == ' ' ? allowed : " ";
    }
    return true;
}

static bool take_line(reader *in) {
    int32_t cols = in->map->grid.cols;
    for (desc_pos cell = {in->y / 2, 0}; cell.col <= cols; cell.col++) {
        bool last = cell.col == cols;
        if (in->y % 2 == 0 ? !take_post(in) || (!last && !take_north_side(in, cell))
                           : !take_west_side(in, cell) || (!last && !take_cell(in, cell))) {
            return false;
        }
    }
    return in->at == in->line.start + in->line.length ||
           desc_fail(in->error, "this line is longer than the first; make all lines as long");
}

/* Finds the size, and returns through `last` the line that ends the maze. */
static bool measure(const desc_text *text, desc_pos *size, desc_line *last, desc_error *error) {
    size_t width = 0;
    int32_t lines = 0;
    for (desc_line line = {0}; desc_format_next(text, &line); *last = line) {
        width = lines++ == 0 ? count_characters(&line) : width;
        if (lines > MAX_LINES || width / CELL_WIDTH > DESC_MAZE_MAX_SIDE) {
            return desc_fail_at(error, text->name, line.number, 0,
                                "too many %s; the limit for a maze is %dx%d, so use a smaller one",
                                lines > MAX_LINES ? "rows" : "columns", DESC_MAZE_MAX_SIDE,
                                DESC_MAZE_MAX_SIDE);
        }
        if (width % CELL_WIDTH != 1 || width == 1) {
            return desc_fail_at(error, text->name, line.number, 0,
                                "this is not the top wall of a maze; draw it as o---o---o, four "
                                "characters to a cell and a last post");
        }
    }
    *size = (desc_pos){lines > 1 ? lines / 2 : 1, (int32_t)(width / CELL_WIDTH)};
    return true;
}

bool desc_maze_parse(const desc_text *text, desc_map *map, desc_error *error) {
    desc_pos size;
    desc_line last = {0};
    if (!measure(text, &size, &last, error) || !desc_maze_create(map, size.row, size.col, error)) {
        return false;
    }
    reader in = {.map = map, .error = error};
    for (; desc_format_next(text, &in.line); in.y++) {
        in.at = in.line.start;
        in.x = 0;
        if (!take_line(&in)) {
            desc_error_locate(error, text->name, in.line.number, in.line.column + in.x);
            return false;
        }
    }
    if (in.y != 2 * size.row + 1) {
        return desc_fail_at(error, text->name, last.number, 0,
                            "the maze ends without its bottom wall; copy the whole file again, or "
                            "add the missing lines");
    }
    desc_maze_place_ends(map, in.has_start, in.has_goal);
    return true;
}
