/* The Moving AI Lab's *.scen files: many searches on one map.
 *
 * After "version 1", each line has bucket, map, width, height, start x, start y, goal x, goal y
 * and length, parted by tabs or spaces. The length allows diagonals, so it is ignored. */
#pragma once

#include "core/formats/map_file.h"

enum { DESC_SCENARIO_MAX_QUERIES = 100000 };
#define DESC_SCENARIO_MAX_FILE (32 * DESC_MIB)

typedef struct desc_query {
    desc_pos from, to;
    long line; /* in the file */
} desc_query;

typedef struct desc_scenario {
    const char *name; /* of the file, for messages; borrowed */
    char *map_name;   /* as the file gives it */
    int32_t rows, cols;
    desc_query *queries;
    int32_t count; /* at least 1 */
} desc_scenario;

/* A failed call leaves nothing to free. */
bool desc_scenario_parse(const desc_text *text, desc_scenario *scenario, desc_error *error);
bool desc_scenario_read(const char *path, desc_scenario *scenario, desc_error *error);
/* Safe on a zeroed scenario. */
void desc_scenario_free(desc_scenario *scenario);

/* Fails unless the map has the scenario's size and every end is on the map. */
bool desc_scenario_check(const desc_scenario *scenario, const desc_map *map, desc_error *error);

/* Which end of a checked query is on an obstacle: "start", "target", "both", or NULL for neither.
 */
const char *desc_query_on_obstacle(const desc_query *query, const desc_map *map);
