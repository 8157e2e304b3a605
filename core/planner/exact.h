/* A search of every game that could still beat the best one known. */
#pragma once

#include "core/planner/budget.h"
#include "core/planner/saved_game.h"

/* Searches on from the game as it stands, which is the origin of `best` and is left as it was.
 * Offers the better games that it meets to `best`, and lowers `*bound`, a score that no game beats,
 * as far as it has got: to the best score if that is proved. False if `memory` bytes run out. */
bool desc_search_exactly(desc_saved_game *best, desc_game *game, int64_t *bound, int64_t memory,
                         desc_budget *budget);
