/* One match, for `play` and `replay`. */
#ifndef ARENA_CONTEST_SINGLE_H
#define ARENA_CONTEST_SINGLE_H

#include "arena/contest/tournament.h"
#include "arena/match/replay.h"

/* As tournament_begin, and reads --repeat. */
bool single_begin(tournament *games, const arguments *given, desc_error *error);

/* Makes this the one entrant; a rejection is a failure. */
bool single_enter(tournament *games, const char *strategy, desc_error *error);

/* Plays the one entrant on the one grid, or reuses the stored match unless `fresh` is set. A match
 * under --debug or --sanitize is not stored. Free `match` even after a failure. */
bool single_play(tournament *games, replay *match, desc_error *error);

#endif
