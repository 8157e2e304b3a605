/* Where every move eats, the DESC only grows and never frees a cell, so the best game is the
 * longest path through spam that holds the body. This looks for one by Posa's rotations: an end
 * that meets the path joins it there, which makes a new end elsewhere, until one finds more spam.
 */
#pragma once

#include <desc/random.h>

#include "core/planner/budget.h"
#include "core/planner/saved_game.h"

/* Spends about so much work on lengthening `best`, whose origin is the game as it stands and will
 * be left. It does nothing unless `best` eats at every move until the DESC is stuck. */
void desc_lengthen(desc_saved_game *best, desc_game *game, int64_t work, desc_random *random,
                   desc_budget *budget);
