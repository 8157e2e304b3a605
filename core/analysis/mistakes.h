/* Lists the falls in value, and puts each into words that are computed from the games.
 *
 * "B east gets 1 more spam in 6 more steps" compares the better game with the best one after the
 * move played. "Leaving 3 spam cut off" means that the better game gets 3 spam to which no head
 * now has a path, and that the best finish lacks as many. "Shutting A in" means that head A has
 * no legal move. */
#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/values.h"

/* The values must be settled. False if memory runs out; free `analysis` either way. */
bool desc_list_mistakes(const desc_values *values, desc_analysis *analysis);
