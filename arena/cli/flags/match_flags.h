/* The match that a command line means: a replay file, a strategy and a grid, or with no operands
 * the best match of a run's winner. */
#pragma once

#include "arena/cli/flags/contest_flags.h"
#include "arena/match/replay.h"

extern const flag match_run_flag;

/* One that is not stored is played. `has_rival` says that another strategy will play on its grid,
 * which then has a use for the settings. For a file, the place's run is 0. Free `match` even after
 * a failure. */
bool match_from_flags(const arguments *given, contest *games, bool has_rival, match_place *place,
                      replay *match, desc_error *error);
