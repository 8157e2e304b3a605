/* Reading a map from a grid file, a Moving AI map or a Micromouse maze.
 *
 * In each, a line that starts with `;` is a comment. A grid's start cells may be walls here. */
#pragma once

#include "core/formats/grid_file.h"
#include "core/search/map.h"

/* Both tell the formats apart by their content. A failed call leaves a zeroed map. */
bool desc_map_decode(const char *name, const void *bytes, size_t size, desc_map *map,
                     desc_error *error);
bool desc_map_read(const char *path, desc_map *map, desc_error *error);
