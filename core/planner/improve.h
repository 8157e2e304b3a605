/* The search that `planner` and `desc solve` share. It goes in rounds, each of which can only
 * improve on the best game so far.
 *
 *     improve       shares out a round's work among three searches, and ends their games (greedy)
 *     tree_search   the whole game as a tree of cells (tree), for a grid of any size:
 *       route       starts one from a tour, or else sweep does
 *       anneal      improves it by its cost, with one kind of change (exchange)
 *       tree_game   plays it
 *     longest_path  for a game in which every move eats
 *     replan        the game from some point on, along the best tree or, if little is left, by:
 *       distances   measuring the distances from its spam
 *       tour        putting the spam in order
 *       beam        playing many games at once (lines), estimating the rest of each (heuristic:
 *                   corridor for a tree, spanning for a tour; weights), and keeping the best (pool)
 */
#pragma once

#include <desc/random.h>

#include "core/planner/budget.h"
#include "core/planner/saved_game.h"

/* The memory that it needs for each cell of the grid, the game's own included. */
enum { DESC_IMPROVE_BYTES_PER_CELL = 92 };

/* The work of one of `planner`'s rounds, if its CPU limit allows. */
int64_t desc_usual_round(int64_t cells, int32_t spam);

/* Spends the budget on beating `best`, whose origin is the game as it stands and will be left. It
 * takes up to `memory` bytes beyond those for the cells, and does less if they cannot be had. */
void desc_improve(desc_saved_game *best, desc_game *game, int64_t memory, desc_random *random,
                  desc_budget *budget);
