/* One match: that of a contest's first entrant on its first grid. */
#pragma once

#include "arena/contest/contest.h"
#include "arena/match/replay.h"

/* Stores it as a run of its own, and says where. `mode` is PLAY_NEW or PLAY_FRESH. */
bool single_store(contest *games, int64_t repeat, batch_mode mode, match_place *place,
                  desc_error *error);

/* The same, as a replay; but only the match of a plain build is stored. Free `match` even after a
 * failure. */
bool single_play(contest *games, int64_t repeat, batch_mode mode, replay *match, desc_error *error);
