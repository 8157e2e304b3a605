#include "tests/support/terminal.h"

/* The only way from the top left to the bottom right is the long way round. */
#define BEND "...\n##.\n#..\n"
#define MAZE "o---o---o\n|     G |\no   o---o\n| S     |\no---o---o\n"
#define MAP "type octile\nheight 2\nwidth 4\nmap\n@...\n.@T.\n"

Test(search_command, reports_every_figure_of_a_search) {
    scratch_file("bend.grid", BEND);
    json_t *said =
        DESC_JSON("search", "bend.grid", "--algo", "dfs", "--from", "0,0", "--to", "2,1");
    cr_expect(json_is_true(json_at(said, "queries.0.found")));
    cr_expect_str_eq(string_at(said, "queries.0.path"), "EESSW");
    cr_expect_eq(integer_at(said, "queries.0.length"), 5);
    cr_expect_eq(integer_at(said, "queries.0.turns"), 2);
    cr_expect_eq(integer_at(said, "queries.0.visited"), 6);
    cr_expect_eq(integer_at(said, "queries.0.walked"), 4);
}

Test(search_command, into_a_pipe_it_prints_the_last_picture_and_a_table) {
    scratch_file("bend.grid", BEND);
    cr_expect_str_eq(succeeded(DESC("search", "bend.grid")).out,
                     "bfs, step 4 of 4: 5 visited\n"
                     "S-o-o\n####o\n##. T\n\n"
                     "algorithm  from  to   found  length  turns  visited  walked\n"
                     "bfs        0,0   2,2  true        4      1        5       3\n\n"
                     "bfs path: EESS\n");
    cr_expect_str_eq(succeeded(DESC("search", "bend.grid", "--frame", "2")).out,
                     "bfs, step 2 of 4: 3 visited\nS-@--\n####.\n##. T\n\n");
    EXPECT_REFUSED(DESC("search", "bend.grid", "--frame", "5"), "frames are 0 to 4");
}

Test(search_command, an_unreachable_target_is_a_result) {
    scratch_file("city.map", MAP);
    json_t *said = DESC_JSON("search", "city.map", "--algo", "all", "--to", "1,0");
    cr_assert_eq(count_at(said, "queries"), 4);
    for (int i = 0; i < 4; i++) {
        json_t *query = json_at(said, text_of("queries.%d", i));
        cr_expect(json_is_false(json_at(query, "found")) && json_is_null(json_at(query, "length")));
        cr_expect_eq(integer_at(query, "visited"), 4);
    }
}

Test(search_command, an_end_on_an_obstacle_or_off_the_grid_is_an_error) {
    scratch_file("city.map", MAP);
    EXPECT_REFUSED(DESC("search", "city.map", "--from", "0,0"), "start (row 0, column 0) is on an");
    EXPECT_REFUSED(DESC("search", "city.map", "--to", "1,2"), "target (row 1, column 2) is on an");
    EXPECT_REFUSED(DESC("search", "city.map", "--to", "2,0"), "a row from 0 to 1");
    EXPECT_REFUSED(DESC("search", "--random", "3x3", "--from", "-1,0"), "off the grid");
    EXPECT_REFUSED(DESC("search", scratch_file("full.grid", "##")), "every cell is an obstacle");
}

Test(search_command, a_maze_is_measured_and_addressed_in_its_own_cells) {
    scratch_file("maze.txt", MAZE);
    EXPECT_HAS(succeeded(DESC("search", "maze.txt", "--format", "csv")).out,
               "bfs,\"1,0\",\"0,1\",true,2,1,4,1,NE");
    json_t *said = DESC_JSON("search", "maze.txt", "--from", "0,1", "--to", "1,1");
    cr_expect_str_eq(string_at(said, "queries.0.path"), "WSE", "a goal cell is then no target");
    EXPECT_HAS(succeeded(DESC("search", "maze.txt")).out,
               "##########\n##o-o-T ##\n##o ######\n##S---- ##\n##########\n");
}

Test(search_command, a_dearer_turn_buys_a_longer_straighter_path) {
    /* Down the stairs takes 6 steps and 5 turns; round the outside, 10 steps and 3 turns. */
    scratch_file("stairs.grid", ".....\n.###.\n..##.\n#..#.\n##...\n###..\n");
    const char *costs[] = {"0", "0.75", "1000000"};
    const long long lengths[] = {6, 6, 10};
    for (int i = 0; i < 3; i++) {
        json_t *said = DESC_JSON("search", "stairs.grid", "--turn-cost", costs[i], "--from", "1,0",
                                 "--to", "4,3");
        cr_expect_eq(integer_at(said, "queries.0.length"), lengths[i]);
    }
}

Test(search_command, runs_a_scenario_and_finds_its_map_beside_it) {
    scratch_file("my maps/city.map", MAP);
    const char *scenario =
        scratch_file("my maps/city.scen", "version 1\r\n"
                                          "0\tx/city.map\t4\t2\t1\t0\t3\t1\t2\r\n"
                                          "0\tx/city.map\t4\t2\t3\t0\t0\t1\t0");
    json_t *said = DESC_JSON("search", "my maps/city.map", "--scen", scenario);
    cr_expect_eq(count_at(said, "queries"), 2);
    cr_expect_str_eq(string_at(said, "queries.0.path"), "EES");
    cr_expect_eq(integer_at(said, "queries.0.walked"), 2);
    EXPECT_HAS(succeeded(DESC("search", "--scen", scenario)).out,
               "bfs              2      1             3            1              8");
    said = DESC_JSON("search", "--scen", scenario, "--brief");
    cr_expect_null(json_object_get(json_at(said, "queries.0"), "walked"));
    EXPECT_REFUSED(DESC("search", scratch_file("other.grid", BEND), "--scen", scenario),
                   "city.scen:2: this is for a map 4 wide and 2 high");
}

Test(search_command, answers_the_queries_that_are_not_on_an_obstacle_and_counts_the_rest) {
    scratch_file("city.map", MAP);
    scratch_file("city.scen", "0 city.map 4 2 0 0 1 0 1\n0 city.map 4 2 1 0 3 1 2\n"
                              "0 city.map 4 2 1 0 2 1 1\n0 city.map 4 2 1 1 2 1 1\n");
    json_t *said = DESC_JSON("search", "--scen", "city.scen");
    cr_expect_eq(integer_at(said, "on_obstacle"), 3);
    cr_expect_str_eq(string_at(said, "queries.0.on_obstacle"), "start");
    cr_expect(json_is_null(json_at(said, "queries.0.length")));
    cr_expect_eq(integer_at(said, "queries.1.length"), 3);
    cr_expect_str_eq(string_at(said, "queries.3.on_obstacle"), "both");
    const char *csv = succeeded(DESC("search", "--scen", "city.scen", "--format", "csv")).out;
    EXPECT_HAS(csv, "walked,path,on_obstacle");
    EXPECT_HAS(csv, "bfs,\"0,1\",\"1,2\",false,,,0,0,,target");
    EXPECT_HAS(succeeded(DESC("search", "--scen", "city.scen")).out,
               "bfs              4      1             3            1              4            3");
    EXPECT_HAS(succeeded(DESC("search", "--scen", "city.scen", "--format", "csv", "--brief")).err,
               "3 of 4 queries");
}

Test(search_command, warns_when_a_scenario_names_another_map) {
    scratch_file("city.scen", "0 maps\\City.map 4 2 1 0 3 1 2\n");
    EXPECT_HAS(succeeded(DESC("search", scratch_file("town.map", MAP), "--scen", "city.scen")).err,
               "is for the map City.map, not");
    cr_expect_str_empty(
        succeeded(DESC("search", scratch_file("city.map", MAP), "--scen", "city.scen")).err);
}

Test(search_command, warns_of_a_wall_that_two_cells_disagree_on) {
    scratch_file("slip.maz", "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 0\n1 1 1 1 0 0\n");
    EXPECT_HAS(succeeded(DESC("search", "slip.maz")).err, "1, the first at row 1, column 0");
    EXPECT_HAS(succeeded(DESC("gen", "maze", "--walls", "slip.maz")).err, "one side only");
}

Test(search_command, a_random_grid_follows_its_seed_and_keeps_its_ends_free) {
    const char *first = succeeded(DESC("search", "--random", "9x12", "--seed", "5")).out;
    cr_expect_str_eq(succeeded(DESC("search", "--random", "9x12", "--seed", "5")).out, first);
    cr_expect_str_neq(succeeded(DESC("search", "--random", "9x12", "--seed", "6")).out, first);
    EXPECT_HAS(succeeded(DESC("search", "--random", "1x4", "--chance", "1", "--from", "0,0", "--to",
                              "0,3"))
                   .out,
               "S ####T\n");
    json_t *said = DESC_JSON("search", "--random", "1x2", "--chance", "1");
    cr_expect_eq(integer_at(said, "queries.0.length"), 1);
}

Test(search_command, refuses_a_command_line_that_makes_no_sense) {
    scratch_file("bend.grid", BEND);
    EXPECT_REFUSED(DESC("search"), "nothing to search");
    EXPECT_REFUSED(DESC("search", "bend.grid", "--algo", "bfs,astra"), "did you mean 'astar'");
    EXPECT_REFUSED(DESC("search", "bend.grid", "--from", "3"), "as in 3,12");
    EXPECT_REFUSED(DESC("search", "bend.grid", "--turn-cost", "-1"), "out of range");
    EXPECT_REFUSED(DESC("search", "bend.grid", "--random", "5x5"), "leave out");
    EXPECT_REFUSED(DESC("search", "bend.grid", "--chance", "0.1"), "--random");
    EXPECT_REFUSED(DESC("search", "--scen", "x.scen", "--to", "0,0"), "its own ends");
    EXPECT_REFUSED(DESC("search", "--random", "2049x1"), "2048");
    EXPECT_REFUSED(DESC("search", "missing.map"), "missing.map: cannot open it");
}

Test(search_command, animates_side_by_side_and_steps_both_ways) {
    scratch_file("bend.grid", BEND);
    terminal_open(24, 80);
    terminal_run("desc search bend.grid --algo dfs,astar --delay 60000");
    EXPECT_HAS(terminal_wait_for("playing"), "astar");
    PRESS("End");
    EXPECT_HAS(terminal_wait_for("length"), "S━━━┓");
    const char *styled = terminal_styled_text();
    const int black = 16, blue = 26, red = 196, green = 40, yellow = 220;
    const int backgrounds[] = {black, blue, red, green, yellow};
    for (int i = 0; i < 5; i++) {
        EXPECT_HAS(styled, text_of("48;5;%dm", backgrounds[i]));
    }
    PRESS("Left", "Left");
    terminal_wait_for("S━●━╸");
    PRESS("q");
    cr_expect_eq(terminal_wait_for_exit(), 0);
    EXPECT_HAS(terminal_text(), "astar path: EESS");
    cr_expect(terminal_is_restored());
}

Test(search_command, records_the_animation) {
    succeeded(DESC("search", scratch_file("bend.grid", BEND), "--cast", "bend.cast"));
    const char *cast = file_text(scratch_path("bend.cast"));
    EXPECT_HAS(cast, "bfs on bend");
    EXPECT_HAS(cast, "length");
}

Test(search_command, take_blanks_in_a_cell_and_name_the_remedy_for_a_slip) {
    scratch_file("row.grid", "....\n");
    cr_expect_eq(integer_at(DESC_JSON("search", "row.grid", "--to", " 0 , 2 "), "queries.0.length"),
                 2);
    EXPECT_REFUSED(DESC("search", "row.grid", "--to", "0,1,2"), "is not a cell");
    EXPECT_REFUSED(DESC("search", "row.grid", "--algo", "dijkstra"), "astar, turns, all");
    EXPECT_REFUSED(DESC("search", "row.grid", "--frame", "1", "--cast", "a.cast"), "only one");
    scratch_file("row.scen", "version 1\n0 row.map 4 1 0 0 3 0 3\n");
    EXPECT_REFUSED(DESC("search", "row.scen"), "put --scen before it");
}
