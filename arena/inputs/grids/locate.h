/* What a grid's name stands for. */
#pragma once

#include "arena/base/memory.h"
#include "arena/inputs/config/config.h"
#include "core/formats/map_file.h"

/* Adds the paths for a file, a folder of *.grid files or a bundled name, in that order of
 * preference. Unless `many`, it adds exactly one, and a folder is passed over. */
bool grid_locate(const mention *wanted, bool many, string_list *paths, desc_error *error);

/* Whether it is any of those three. */
bool grid_is_at_hand(const mention *wanted);

/* As desc_map_read, for such a name. */
bool grid_read_map(const char *name, desc_map *map, desc_error *error);

/* Whether a word that might name a strategy is a grid file, or a folder of grids and no strategy.
 */
bool grid_is_meant(const char *word);
