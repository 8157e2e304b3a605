/* Micromouse mazes that list the four walls of each cell, as bytes or as lines of numbers. x counts
 * east and y north from the bottom left corner. An inner wall is thus given twice.
 *
 * A binary file is 16x16 or 32x32, with a byte for each cell, going north and then column by
 * column. Its walls are north 1, east 2, south 4 and west 8; higher bits are ignored. Numeric
 * lines may come in any order.
 *
 * A wall that is given from one side only, or a gap in the outer wall, is taken as closed, with
 * a warning. A binary file with more such inner walls than an eighth of its cells has some other
 * layout, and is refused. */
#include "core/formats/formats.h"

enum { ALL_SIDES = 0x0F, LISTED = 0x10, SOUTH_WEST = 1 << DESC_SOUTH | 1 << DESC_WEST };
enum { CLASSIC_SIDE = 16, HALF_SIZE_SIDE = 32 };

static uint8_t *sides_at(const desc_map *maze, int32_t x, int32_t y) {
    return desc_maze_sides(maze, (desc_pos){maze->grid.rows - 1 - y, x});
}

/* Closes the outer wall, and every wall that only one of its two cells has. Returns how many were
 * of the second kind. */
static int32_t complete_walls(desc_map *maze) {
    int32_t inner = 0;
    for (desc_pos cell = {0, 0}; cell.row < maze->grid.rows; cell.row++) {
        for (cell.col = 0; cell.col < maze->grid.cols; cell.col++) {
            *desc_maze_sides(maze, cell) &= ALL_SIDES;
            for (int32_t side = 0; side < 4; side++) {
                desc_pos beyond = desc_neighbor(cell, side);
                bool is_inner = desc_grid_contains(&maze->grid, beyond);
                bool here = desc_map_fences(maze, cell) >> side & 1;
                bool there = !is_inner || desc_map_fences(maze, beyond) >> (side + 2) % 4 & 1;
                if (here != there) {
                    maze->first_one_sided = maze->one_sided++ == 0 ? cell : maze->first_one_sided;
                    inner += is_inner;
                }
                if (here || there) {
                    desc_maze_close(maze, cell, side);
                }
            }
        }
    }
    desc_maze_place_ends(maze, false, false);
    return inner;
}

static bool has_maze_size(size_t size) {
    return size == (size_t)CLASSIC_SIDE * CLASSIC_SIDE ||
           size == (size_t)HALF_SIZE_SIDE * HALF_SIZE_SIDE;
}

static int32_t side_of(size_t size) {
    return size == (size_t)CLASSIC_SIDE * CLASSIC_SIDE ? CLASSIC_SIDE : HALF_SIZE_SIDE;
}

bool desc_is_binary_maze(const uint8_t *bytes, size_t size, bool is_text) {
    if (!has_maze_size(size)) {
        return !is_text && size > 0 && (bytes[0] & ~3) == SOUTH_WEST;
    }
    bool is_enclosed = true;
    for (size_t i = 0, side = (size_t)side_of(size); i < side; i++) {
        is_enclosed = is_enclosed && bytes[i * side + side - 1] >> DESC_NORTH & 1 &&
                      bytes[size - 1 - i] >> DESC_EAST & 1 && bytes[i * side] >> DESC_SOUTH & 1 &&
                      bytes[i] >> DESC_WEST & 1;
    }
    return is_enclosed || (!is_text && (bytes[0] & SOUTH_WEST) == SOUTH_WEST);
}

/* Mice keep flags of their own, such as "visited", in the high four bits. */
bool desc_binary_maze_parse(const uint8_t *bytes, size_t size, desc_map *map, desc_error *error) {
    int32_t side = side_of(size), cells = side * side;
    if (!has_maze_size(size)) {
        return desc_fail(error,
                         "this is binary data of %zu bytes, but a binary maze has 256 (16x16) or "
                         "1024 (32x32); copy the file again, or save it as plain text",
                         size);
    }
    if (!desc_maze_create(map, side, side, error)) {
        return false;
    }
    for (int32_t i = 0; i < cells; i++) {
        *sides_at(map, i / side, i % side) = bytes[i];
    }
    /* A few are slips. In another layout about half of the walls would disagree. */
    int32_t disagreements = complete_walls(map);
    return disagreements <= cells / 8 ||
           desc_fail(error,
                     "neighbouring cells disagree on %d walls; a binary maze runs north from the "
                     "bottom left corner, column by column, with north 1, east 2, south 4, west 8",
                     disagreements);
}

typedef struct listed_cell {
    int32_t x, y;
    uint8_t sides;
} listed_cell;

static bool parse_cell(const desc_text *text, const desc_line *line, listed_cell *cell,
                       desc_error *error) {
    static const char *const names[] = {"X", "Y", "N", "E", "S", "W"};
    int32_t values[6], count = 0;
    desc_word word = {0};
    for (; desc_word_next(line, &word) && count < 6; count++) {
        int32_t max = count < 2 ? DESC_MAZE_MAX_SIDE - 1 : 1;
        if (!desc_word_number(word, max, &values[count])) {
            return desc_fail_at(error, text->name, line->number, 0,
                                "%s is \"%.*s\"; in a maze's \"X Y N E S W\" make it a whole "
                                "number from 0 to %d",
                                names[count], desc_word_shown(word), word.start, max);
        }
    }
    if (count < 6 || word.length > 0) {
        return desc_fail_at(error, text->name, line->number, 0,
                            "a line of a numeric maze has six numbers; write \"X Y N E S W\", with "
                            "1 for a wall");
    }
    *cell = (listed_cell){values[0], values[1], LISTED};
    for (int32_t side = 0; side < 4; side++) {
        cell->sides |= values[2 + side] << side;
    }
    return true;
}

static bool list_cells(const desc_text *text, desc_map *map, desc_error *error) {
    listed_cell cell = {0};
    for (desc_line line = {0};
         desc_format_next(text, &line) && parse_cell(text, &line, &cell, error);) {
        if (*sides_at(map, cell.x, cell.y)) {
            return desc_fail_at(error, text->name, line.number, 0,
                                "the cell %d %d is given twice; remove one", cell.x, cell.y);
        }
        *sides_at(map, cell.x, cell.y) = cell.sides;
    }
    for (int32_t x = 0; x < map->grid.cols; x++) {
        for (int32_t y = 0; y < map->grid.rows; y++) {
            if (!*sides_at(map, x, y)) {
                return desc_fail_at(error, text->name, 0, 0,
                                    "the cell %d %d is missing; a maze %d wide and %d high needs a "
                                    "line for every cell",
                                    x, y, map->grid.cols, map->grid.rows);
            }
        }
    }
    return true;
}

bool desc_numeric_maze_parse(const desc_text *text, desc_map *map, desc_error *error) {
    desc_pos last = {0};
    for (desc_line line = {0}; desc_format_next(text, &line);) {
        listed_cell cell = {0};
        if (!parse_cell(text, &line, &cell, error)) {
            return false;
        }
        last.row = cell.y > last.row ? cell.y : last.row;
        last.col = cell.x > last.col ? cell.x : last.col;
    }
    if (!desc_maze_create(map, last.row + 1, last.col + 1, error) ||
        !list_cells(text, map, error)) {
        return false;
    }
    /* Nothing else shows that a file was cut off after a whole column. */
    if (!(*sides_at(map, last.col, last.row) & 1 << DESC_EAST)) {
        return desc_fail_at(error, text->name, 0, 0,
                            "the last cell, %d %d, has no east wall; copy the whole file again, or "
                            "close the outer wall",
                            last.col, last.row);
    }
    complete_walls(map);
    return true;
}
