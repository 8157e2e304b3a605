/* The planner's beam search, with the order of a known plan in the place of a tour. It need only
 * look a few spam ahead, so it finds as good a game for about a quarter of the work. */
#pragma once

#include <desc/random.h>

#include "core/analysis/itinerary.h"

/* Spends about so much of the walker's budget, and offers its games to `best`, whose origin is the
 * walker's game as it stands and will be left. */
void desc_search_guided(const desc_itinerary *plan, desc_walker *walker, int64_t work,
                        desc_random *random, desc_saved_game *best);
