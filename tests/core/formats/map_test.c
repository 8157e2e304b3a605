#include <criterion/criterion.h>
#include <string.h>

#include "core/formats/grid_file.h"
#include "core/formats/scenario.h"
#include "core/search/search.h"
#include "tests/support/files.h"
#include "tests/support/grids.h"

#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"
#define MAZE "o---o---o\n|     G |\no   o---o\n| S     |\no---o---o\n"

static desc_text text_named_f(const char *text) {
    return (desc_text){"f", (char *)text, strlen(text)};
}

/* A map's cells, or the way through a maze, or the message that refuses the text. */
static const char *reading_of(const void *bytes, size_t size) {
    desc_map map;
    desc_error error;
    if (!desc_map_decode("f", bytes, size, &map, &error)) {
        return text_of("%s", error.message);
    }
    const char *said = until_test_ends(desc_grid_format(&map.grid));
    if (map.fences) {
        desc_search *search = desc_search_create(DESC_SEARCH_BFS, map.grid.rows, map.grid.cols);
        desc_search_start_on(search, &map, map.start, NULL);
        desc_search_run(search);
        said = text_of("%d,%d %s", map.start.row, map.start.col, desc_search_path(search));
        said = map.one_sided ? text_of("%s, %d one-sided", said, map.one_sided) : said;
        desc_search_free(search);
    }
    desc_map_free(&map);
    return said;
}

static const char *reading(const char *text) {
    return reading_of(text, strlen(text));
}

static void expect_refusal(const char *said, const char *where, const char *cause) {
    cr_expect(strstr(said, where) == said && strstr(said, cause), "%s", said);
}

static const char *repeated(const char *part, size_t count) {
    size_t length = strlen(part);
    char *text = until_test_ends(calloc(length * count + 1, 1));
    for (size_t i = 0; i < length * count; i++) {
        text[i] = part[i % length];
    }
    return text;
}

Test(map, a_grid_for_searching_may_have_walls_on_the_start_cells) {
    cr_expect_str_eq(reading("; title\n##*\n#.."), "##*\n#..\n");
}

Test(map, moving_ai_maps_are_read_as_people_save_them) {
    const char *clean = "...#\n###.\n";
    cr_expect_str_eq(reading(HEADER ".GS@\nOTW."), clean);
    cr_expect_str_eq(reading("# a title\n\n Width\t4 \n; why\nHEIGHT  2\nMap\n ...@\n\n@@@.\n"),
                     clean);
}

Test(map, a_bad_map_is_refused_with_place_and_cause) {
    expect_refusal(reading(HEADER "....\n...\n"), "f:6: ", "has 3 cells");
    expect_refusal(reading(HEADER "....\n..x.\n"), "f:6:3: ", "'x' is not a cell");
    expect_refusal(reading(HEADER "#...\n....\n"), "f:5:1: ", "'#' is not a cell");
    expect_refusal(reading(HEADER "....\n"), "f:5: ", "ends after 1 of the 2 rows");
    expect_refusal(reading(HEADER "....\n....\n....\n"), "f:7: ", "more rows");
    expect_refusal(reading("type octile\nheight 2\nmap\n"), "f:3: ", "width is missing");
    expect_refusal(reading("height 2\nheight 2\n"), "f:2: ", "twice");
    expect_refusal(reading("height 1\nwidth 2\n..\n"), "f:3: ", "no place in a map's header");
    expect_refusal(reading("type octile\n"), "f:1: ", "ends in the header");
    expect_refusal(reading("type octile-corner\nheight 1\n"), "f:1: ", "type \"octile-corner\"");
    expect_refusal(reading("height 2049\n"), "f:1: ", "limit of 2048");
    expect_refusal(reading("height 99999999999999999999999\n"), "f:1: ", "limit of 2048");
    expect_refusal(reading("height -1\n"), "f:1: ", "whole number");
    expect_refusal(reading(" \n"), "f:1: ", "the file is empty");
    expect_refusal(reading("version 1\n"), "f:1: ", "a scenario, not a map");
}

Test(map, a_maze_is_searched_in_its_own_cells) {
    cr_expect_str_eq(reading(MAZE), "1,0 NE");
    cr_expect_str_eq(reading("; title\n  +---+---+\n  |\xC2\xA0   g  |\n\n+   +---+\n|  s    |\n"
                             "+---+---+"),
                     "1,0 NE");
}

Test(map, a_maze_without_ends_runs_from_the_corner_to_the_centre) {
    cr_expect_str_eq(reading("o---o---o---o\n|           |\no   o   o   o\n|   |       |\n"
                             "o   o---o   o\n|   |       |\no---o---o---o\n"),
                     "2,0 NNES");
}

Test(map, a_bad_maze_is_refused_with_place_and_cause) {
    expect_refusal(reading("o---o\n| x |\no---o"), "f:2:3: ", "'x' does not belong");
    expect_refusal(reading("o---o\n|SG |\no---o"), "f:2:3: ", "at most one");
    expect_refusal(reading("o---o---o\n| S   S |\no---o---o"), "f:2:7: ", "second start");
    expect_refusal(reading("o---o\n| S\no---o"), "f:2:4: ", "shorter");
    expect_refusal(reading("o---o\n| S |   |\no---o"), "f:2:6: ", "longer");
    expect_refusal(reading("o---o\n| S |\no   o"), "f:3:2: ", "close the outer wall");
    expect_refusal(reading("o---o\n|   |\no- -o\n|   |\no---o"), "f:3:3: ", "between posts");
    expect_refusal(reading("o---o\no---o\no---o"), "f:2:1: ", "'o' does not belong");
    expect_refusal(reading("o---o\n|   |\no   o\n|   |\n"), "f:4: ", "bottom wall");
    expect_refusal(reading("o---o"), "f:1: ", "bottom wall");
    expect_refusal(reading("o--o\n|  |\no--o"), "f:1: ", "four characters to a cell");
    expect_refusal(reading(text_of("%so", repeated("o---", 1025))), "f:1: ", "too many columns");
    expect_refusal(reading(repeated("o---o\n|   |\n", 1025)), "f:2050: ", "too many rows");
}

/* Three wide and two high. The goal is the middle column, and the way to it leads north first. */
#define COLUMNS_0_1 "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 0 0 0\n"
#define NUMERIC COLUMNS_0_1 "2 0 0 1 1 0\n2 1 1 1 0 0\n"

Test(map, a_numeric_maze_counts_from_the_bottom_left_in_any_order) {
    cr_expect_str_eq(reading(NUMERIC), "1,0 NE");
    cr_expect_str_eq(reading("# title\r\n2\t1 1 1 0 0\r\n 2 0 0 1 1 0\r\n" COLUMNS_0_1), "1,0 NE");
    cr_expect_str_eq(reading("0 0 1 1 1 1"), "0,0 ");
}

Test(map, a_bad_numeric_maze_is_refused_with_place_and_cause) {
    expect_refusal(reading(NUMERIC "0 1 1 0 0 1"), "f:7: ", "0 1 is given twice");
    expect_refusal(reading(COLUMNS_0_1 "2 0 0 1 1 0"), "f: ", "2 1 is missing");
    expect_refusal(reading(COLUMNS_0_1), "f: ", "no east wall");
    expect_refusal(reading("0 0 1 1 1"), "f:1: ", "six numbers");
    expect_refusal(reading("0 0 1 1 1 1 1"), "f:1: ", "six numbers");
    expect_refusal(reading("0 0 1 2 1 1"), "f:1: ", "E is \"2\"");
    expect_refusal(reading("1024 0 1 1 1 1"), "f:1: ", "from 0 to 1023");
}

/* The outer wall, and a wall east of each cell of the first column but the top one. */
static uint8_t *binary_maze(int side, uint8_t flags) {
    uint8_t *bytes = until_test_ends(calloc((size_t)side * side + 1, 1));
    for (int i = 0; i < side * side; i++) {
        int x = i / side, y = i % side;
        bool top = y == side - 1;
        bytes[i] = flags | top | 2 * (x == side - 1 || (x == 0 && !top)) | 4 * (y == 0) |
                   8 * (x == 0 || (x == 1 && !top));
    }
    return bytes;
}

Test(map, a_binary_maze_has_either_size_and_any_high_bits) {
    for (int side = 16; side <= 32; side *= 2) {
        const char *way = text_of("%d,0 %s%s%s", side - 1, repeated("N", side - 1),
                                  repeated("E", side / 2 - 1), repeated("S", side / 2 - 1));
        for (int flags = 0; flags <= 0xF0; flags += 0x10) {
            cr_expect_str_eq(reading_of(binary_maze(side, flags), (size_t)side * side), way);
        }
    }
}

Test(map, a_wall_given_from_one_side_is_closed_and_counted) {
    uint8_t *bytes = binary_maze(16, 0);
    const char *way = reading_of(bytes, 256);
    bytes[3] &= ~2;
    bytes[16 + 5] &= ~8;
    bytes[255] = 0;
    cr_expect_str_eq(reading_of(bytes, 256), text_of("%s, 4 one-sided", way));
}

Test(map, other_bytes_are_not_taken_for_a_binary_maze) {
    expect_refusal(reading_of(binary_maze(16, 0), 255), "f: ", "255 bytes");
    expect_refusal(reading_of(binary_maze(16, 0), 257), "f: ", "257 bytes");
    expect_refusal(reading(repeated("\x0E\x05", 128)), "f: ", "disagree");
    expect_refusal(reading(text_of("..%s\n*", repeated("*", 252))), "f:2: ", "has 1 cells");
    cr_expect_eq(strlen(reading(repeated("...............\n", 16))), 256);
}

Test(map, a_maze_becomes_a_grid_of_walls) {
    desc_grid walls;
    desc_error error;
    desc_map maze;
    cr_assert(desc_map_read(scratch_file("maze.txt", MAZE), &maze, &error));
    cr_assert(desc_map_walls(&maze, &walls, &error));
    desc_map_free(&maze);
    cr_expect_str_eq(until_test_ends(desc_grid_format(&walls)), "...\n.##\n...\n");
    desc_grid_free(&walls);
}

/* The map's name and last query, checked against a map 2 high and 3 wide; or the refusal. */
static const char *scenario_reading(const char *bytes) {
    desc_text text = text_named_f(bytes);
    desc_map map = {.grid = grid_of("...\n#..")};
    desc_scenario scenario;
    desc_error error;
    const char *said;
    if (desc_scenario_parse(&text, &scenario, &error) &&
        desc_scenario_check(&scenario, &map, &error)) {
        desc_query last = scenario.queries[scenario.count - 1];
        said = text_of("%s %d,%d %d,%d", scenario.map_name, last.from.row, last.from.col,
                       last.to.row, last.to.col);
    } else {
        said = text_of("%s", error.message);
    }
    desc_scenario_free(&scenario);
    desc_map_free(&map);
    return said;
}

#define QUERY "0\tm.map\t3\t2\t2\t0\t1\t1\t1.41\n"

Test(map, in_a_scenario_x_is_the_column) {
    cr_expect_str_eq(scenario_reading("version 1\n" QUERY), "m.map 0,2 1,1");
    cr_expect_str_eq(scenario_reading("Version 1.0\n# note\n 0 my map  3 2 2 0 1 1 1,41"),
                     "my map 0,2 1,1");
    cr_expect_str_eq(scenario_reading(QUERY), "m.map 0,2 1,1");
}

Test(map, a_bad_scenario_is_refused_with_place_and_cause) {
    expect_refusal(scenario_reading("version 2\n"), "f:1: ", "version \"2\" is unknown");
    expect_refusal(scenario_reading("version 1\n"), "f:1: ", "empty");
    expect_refusal(scenario_reading(HEADER), "f:1: ", "a map, not a scenario");
    expect_refusal(scenario_reading(QUERY "0 m.map 3 2 2 0 1 1\n"), "f:2: ", "not a query");
    expect_refusal(scenario_reading("0 m 3 2 -1 0 1 1 0"), "f:1: ", "start x is \"-1\"");
    expect_refusal(scenario_reading("0 m 3 2 0 0 1 4294967297 0"), "f:1: ", "goal y is");
    expect_refusal(scenario_reading("0 m 3 2 0 0 1 1 far"), "f:1: ", "length is \"far\"");
    expect_refusal(scenario_reading(QUERY "0 m 3 2 0 0 1 1 0"), "f:2: ", "differs");
    expect_refusal(scenario_reading("0 m 2 3 0 0 1 1 0"), "f:1: ", "for a map 2 wide and 3 high");
    expect_refusal(scenario_reading("0 m 3 2 0 1 3 1 0"), "f:1: ", "column 3) is off the grid");
    expect_refusal(scenario_reading("0 m 3 2 0 0 1 2 0"), "f:1: ", "off the grid");
    cr_expect_str_eq(scenario_reading(repeated(QUERY, 100000)), "m.map 0,2 1,1");
    expect_refusal(scenario_reading(repeated(QUERY, 100001)), "f:100001: ", "limit of 100000");
}
