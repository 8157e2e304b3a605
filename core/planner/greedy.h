/* Going to the nearest spam: a first game to fall back on, and an ending for any other. */
#pragma once

#include "core/planner/saved_game.h"
#include "core/planner/walker.h"

/* Goes from each spam to the nearest, by searches with these options, until none can be reached.
 * Then it goes back to the best score on the way. */
void desc_crunch_all(desc_walker *walker, uint32_t options);

/* The same, but it breaks out when it has shut itself in, offers `best` the best points on the way,
 * and ends back at the origin of `best`. `walled_off` is how many spam no game can reach, or fewer.
 */
void desc_greedy_finish(desc_walker *walker, desc_saved_game *best, int32_t walled_off);
