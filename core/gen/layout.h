/* The families whose walls have a structure. Each takes a grid with all cells free. */
#pragma once

#include <desc/random.h>

#include "core/game/grid.h"

/* Corridors one cell wide, with enough walls taken out to make loops. */
void desc_lay_out_maze(desc_grid *grid, desc_random *random);

/* Square rooms with a door, two cells wide, in each wall. */
void desc_lay_out_rooms(desc_grid *grid, desc_random *random);
