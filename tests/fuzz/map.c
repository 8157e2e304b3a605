/* The search lab's maps, mazes and scenarios. */
#include "core/search/map.h"

#include "core/formats/scenario.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    desc_map map;
    desc_text text;
    desc_scenario scenario;
    desc_error error;
    if (desc_map_decode("input", data, size, &map, &error)) {
        INSIST(map.grid.rows >= 1 && map.grid.cols >= 1 &&
               desc_grid_count(&map.grid, DESC_BODY) == 0);
        INSIST(desc_map_fences(&map, map.start) < 1 << 4);
        desc_map_free(&map);
    }
    if (desc_text_decode("input", data, size, &text, &error) &&
        desc_scenario_parse(&text, &scenario, &error)) {
        INSIST(scenario.count > 0);
        desc_scenario_free(&scenario);
    }
    desc_text_free(&text);
    return 0;
}
