/* Reading the map that a command line names. */
#ifndef ARENA_LAB_NAMED_MAP_H
#define ARENA_LAB_NAMED_MAP_H

#include "core/search/map.h"

/* As desc_map_read, for a path or, if no file has that name, a bundled grid. */
bool named_map_read(const char *name, desc_map *map, desc_error *error);

#endif
