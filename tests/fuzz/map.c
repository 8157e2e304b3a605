/* The search lab's maps, mazes and scenarios. */
#include "core/search/map.h"

#include "core/formats/scenario.h"
#include "tests/fuzz/fuzz.h"

static void check(const desc_text *text, desc_error *error) {
    desc_map map;
    desc_scenario scenario;
    if (desc_map_parse(text, &map, error)) {
        INSIST(map.grid.rows >= 1 && map.grid.cols >= 1 &&
               desc_grid_count(&map.grid, DESC_BODY) == 0);
        desc_map_free(&map);
    }
    if (desc_scenario_parse(text, &scenario, error)) {
        INSIST(scenario.count > 0);
        desc_scenario_free(&scenario);
    }
}

FUZZ_TEXT(check)
