/* Grids to and from the text of a *.grid file. */
#pragma once

#include "core/formats/text.h"
#include "core/game/grid.h"

#define DESC_GRID_MAX_FILE (32 * DESC_MIB)

/* A game needs its two start cells free; a search takes any grid. */
typedef enum desc_grid_use { DESC_GRID_FOR_GAME, DESC_GRID_FOR_SEARCH } desc_grid_use;

bool desc_grid_parse(const desc_text *text, desc_grid_use use, desc_grid *grid, desc_error *error);
bool desc_grid_read(const char *path, desc_grid_use use, desc_grid *grid, desc_error *error);

/* The rows as a grid file holds them, each with its newline. The caller frees it; NULL if memory
 * runs out. */
char *desc_grid_format(const desc_grid *grid);
