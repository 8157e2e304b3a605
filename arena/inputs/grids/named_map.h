/* Reading the map that a command line names. */
#ifndef ARENA_INPUTS_GRIDS_NAMED_MAP_H
#define ARENA_INPUTS_GRIDS_NAMED_MAP_H

#include "core/formats/map_file.h"

/* As desc_map_read, for a path or, if no file has that name, a bundled grid. */
bool named_map_read(const char *name, desc_map *map, desc_error *error);

#endif
