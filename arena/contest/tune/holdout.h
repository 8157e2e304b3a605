/* Parting the grids that a tuning trains on from those that are held out to check it. */
#pragma once

#include "arena/inputs/grids/grid_set.h"

/* Shuffles `all`, and holds out about a third. Both parts point into it. Grids with the same cells
 * stay together, so if all are the same, both parts are the whole. */
void holdout_split(grid_set *all, uint64_t seed, grid_set *training, grid_set *held_out);
