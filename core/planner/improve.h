/* The search that `planner` and `desc solve` share. It plays the game again and again from ever
 * later points of the best one so far, each time with a new tour and a beam search with new
 * weights.
 *
 *     improve   shares out the work, after two games to fall back on (quick_games)
 *     replan    clears the grid, or one of its tiles, by:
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
enum { DESC_IMPROVE_BYTES_PER_CELL = 56 };

/* Spends the budget on beating `best`, whose origin is the game as it stands and will be left. It
 * takes up to `memory` bytes beyond those for the cells, and does less if they cannot be had. */
void desc_improve(desc_saved_game *best, desc_game *game, int64_t memory, desc_random *random,
                  desc_budget *budget);
