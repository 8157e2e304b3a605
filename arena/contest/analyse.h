/* Runs the analysis of a match on several cores, with a progress bar. */
#pragma once

#include "arena/match/replay.h"

/* Gives the match its analysis. With a `time_us` of 0 it does the usual work, and the answer is the
 * same for any `jobs`. An interrupt, if deferred, ends it early with what it has found. */
bool analyse_match(replay *match, int jobs, int64_t time_us, desc_error *error);
