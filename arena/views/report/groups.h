/* A run broken down into groups of grids. */
#pragma once

#include <jansson.h>

#include "arena/contest/stats/groups.h"
#include "arena/views/text/table.h"

/* What any object of a JSON "groups" list starts with. */
json_t *group_json(const group *of);

/* The standings within each group. */
json_t *group_standings_json(const group *of);
void groups_print_standings(FILE *out, output_format format, const grouping *groups);
