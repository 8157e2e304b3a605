/* Quick play from one spam to the nearest: a first game to improve on, and an ending for what the
 * other searches leave. */
#ifndef DESC_PLANNER_GREEDY_H
#define DESC_PLANNER_GREEDY_H

#include "core/planner/saved_game.h"
#include "core/planner/walker.h"

/* Plays on, and offers `best` the best points on the way. It may take moves back as far as the
 * origin of `best`. `walled_off` is how many spam no game can reach, or fewer. */
void desc_greedy_play(desc_walker *walker, desc_record *best, int32_t walled_off);

#endif
