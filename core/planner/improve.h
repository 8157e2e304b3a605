/* The search that `planner` and `desc solve` share. It goes in rounds, each of which can only
 * improve on the best game so far.
 *
 *     improve   shares out a round's work between two searches, and ends their games (greedy)
 *     tree      the whole game as a tree of cells, for a grid of any size:
 *       anneal      improves it, by one kind of change (exchange)
 *       tree_game   plays it
 *     replan    the game from some point on, if little enough is left, by:
 *       distances   measuring the distances from its spam
 *       tour        putting the spam in order
 *       beam        playing many games at once (lines), estimating the rest of each (heuristic,
 *                   weights), and keeping the best (pool)
 */
#pragma once

#include <desc/random.h>

#include "core/planner/budget.h"
#include "core/planner/saved_game.h"

/* The memory that it needs for each cell of the grid, the game's own included. */
enum { DESC_IMPROVE_BYTES_PER_CELL = 92 };

/* Spends the budget on beating `best`, whose origin is the game as it stands and will be left. It
 * takes up to `memory` bytes beyond those for the cells, and does less if they cannot be had. */
void desc_improve(desc_saved_game *best, desc_game *game, int64_t memory, desc_random *random,
                  desc_budget *budget);
