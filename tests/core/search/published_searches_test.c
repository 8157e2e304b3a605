/* The searches against figures that other people published. */
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "core/formats/scenario.h"
#include "core/search/search.h"
#include "tests/support/files.h"

static long sum_of_lengths(const char *name, long queries, int32_t algorithm) {
    const char *map_path = outside_path(text_of("movingai/%s.map", name));
    const char *scenario_path = outside_path(text_of("movingai/%s-random-1.scen", name));
    desc_map map;
    desc_scenario scenario;
    desc_error error;
    cr_assert(desc_map_read(map_path, &map, &error) &&
                  desc_scenario_read(scenario_path, &scenario, &error) &&
                  desc_scenario_check(&scenario, &map, &error),
              "%s", error.message);
    desc_search *search = desc_search_create(algorithm, map.grid.rows, map.grid.cols);
    desc_search_set_turn_cost(search, 0);
    long sum = 0;
    for (long i = 0; i < queries; i++) {
        desc_search_start_on(search, &map, scenario.queries[i].from, &scenario.queries[i].to);
        desc_search_run(search);
        sum += desc_search_length(search);
    }
    desc_search_free(search);
    desc_scenario_free(&scenario);
    desc_map_free(&map);
    return sum;
}

Test(published_searches, path_sums_on_the_moving_ai_maps) {
    const char *table = file_text(outside_path("movingai/sums.tsv"));
    int checked = 0;
    for (const char *row = strchr(table, '\n'); row && row[1]; row = strchr(row + 1, '\n')) {
        const char *ending = strstr(row, ".map\t");
        const char *name = text_of("%.*s", (int)(ending - row - 1), row + 1);
        char *rest;
        long queries = strtol(ending + strlen(".map"), &rest, 10), sum = strtol(rest, NULL, 10);
        for (int32_t algorithm = DESC_SEARCH_BFS; algorithm <= DESC_SEARCH_TURNS; algorithm++) {
            cr_expect_eq(sum_of_lengths(name, queries, algorithm), sum, "%s", name);
        }
        checked++;
    }
    cr_expect_gt(checked, 0);
}

/* As "steps/turns". */
static const char *route(const char *maze, int32_t algorithm, double turn_cost) {
    desc_map map;
    desc_error error;
    cr_assert(desc_map_read(outside_path(text_of("micromouse/%s.txt", maze)), &map, &error), "%s",
              error.message);
    desc_search *search = desc_search_create(algorithm, map.grid.rows, map.grid.cols);
    desc_search_set_turn_cost(search, turn_cost);
    desc_search_start_on(search, &map, map.start, NULL);
    desc_search_run(search);
    const char *said = text_of("%d/%d", desc_search_length(search), desc_search_turns(search));
    desc_search_free(search);
    desc_map_free(&map);
    return said;
}

Test(published_searches, a_binary_maze_is_the_same_as_its_drawing) {
    desc_map binary, drawn;
    desc_error error;
    cr_assert(desc_map_read(outside_path("micromouse/japan2013ef.maz"), &binary, &error));
    cr_assert(desc_map_read(outside_path("micromouse/japan2013ef.txt"), &drawn, &error));
    for (int32_t i = 0; i < 16 * 16; i++) {
        desc_pos cell = {i / 16, i % 16};
        cr_expect_eq(desc_map_fences(&binary, cell), desc_map_fences(&drawn, cell));
    }
    desc_map_free(&binary);
    desc_map_free(&drawn);
}

Test(published_searches, routes_of_the_micromouse_contests) {
    cr_expect_str_eq(route("japan2013eq", DESC_SEARCH_TURNS, 0.5), "52/25");
    cr_expect_str_eq(route("japan2013eq", DESC_SEARCH_TURNS, 1.5), "54/23");
    cr_expect_str_eq(route("japan2013ef", DESC_SEARCH_TURNS, 0), "105/32");
    cr_expect_eq(strncmp(route("apec2017", DESC_SEARCH_BFS, 0), "107/", 4), 0);
    cr_expect_eq(strncmp(route("apec2017", DESC_SEARCH_ASTAR, 0), "107/", 4), 0);
}
