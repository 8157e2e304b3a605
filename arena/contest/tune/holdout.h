/* Parting the grids that a tuning trains on from those that are held out to check it.
 *
 * Drawn grids are new all the way, and the check plays the seed's first: one for 20 matches,
 * from 16 to 400. Of fixed grids the search plays two thirds in turn, with new seeds each time
 * round, and the check the rest: at most 200, and from 12 grids at least 6. A single grid serves
 * for both. `repeats` applies to the check alone. */
#pragma once

#include "arena/inputs/grids/grid_set.h"

/* Shuffles `all`, and holds out about a third. Both parts point into it. Grids with the same cells
 * stay together, so if all are the same, both parts are the whole. */
void holdout_split(grid_set *all, uint64_t seed, grid_set *training, grid_set *held_out);
