/* Reading a map from a grid file, a Moving AI map or a Micromouse maze. */
#pragma once

#include "core/formats/grid_file.h"
#include "core/search/map.h"

/* Tells the three formats apart by their content. A failed call leaves a zeroed map. */
bool desc_map_parse(const desc_text *text, desc_map *map, desc_error *error);
bool desc_map_read(const char *path, desc_map *map, desc_error *error);
