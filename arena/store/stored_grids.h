/* Grids for a command. A name that is no file, folder or bundled grid may be one that a run in the
 * database at `db_path` had, such as a drawn grid's. The database is opened only for those. */
#pragma once

#include "arena/inputs/grids/grid_set.h"
#include "core/formats/map_file.h"

/* As grid_set_load. Stored grids come last. */
bool grids_load(const mention_list *wanted, const char *db_path, grid_set *set, desc_error *error);
/* As grid_set_load_one. */
bool grids_load_one(const char *name, const char *db_path, grid_set *set, desc_error *error);
/* As grid_read_map. */
bool grids_load_map(const char *name, const char *db_path, desc_map *map, desc_error *error);
