/* The analysis that a replay may carry. */
#pragma once

#include "arena/match/replay.h"

/* Has the referee score every better game, and checks that each leaves the match at its move and
 * that the costs add up. If so the analysis becomes the match's, in the place of any other. Either
 * way `*analysis` is left zeroed. */
bool replay_adopt_analysis(replay *match, desc_analysis *analysis, desc_error *error);

/* The better game of one of the match's mistakes, under the name "better". */
replay replay_of_better(const replay *match, const desc_mistake *mistake);
