/* Which match `desc replay STRATEGY GRID` means.
 *
 * Names give the match of the latest run that had them, under that run's settings. A file is
 * looked up by its contents, and so is a version unless --run names a run that had that name.
 * With -c, --set or --seed, only a match under those settings will do. A plugin or grid whose
 * file is gone comes from the database. */
#pragma once

#include "arena/contest/single.h"

typedef struct wanted_match {
    const char *strategy, *grid;
    int64_t repeat;
    int64_t run;       /* 0: the latest that has it */
    bool own_settings; /* the user gave settings, so a match under others will not do */
} wanted_match;

/* Names are looked up in earlier runs. A file is looked up by its contents, so an edited strategy
 * is never shown its old game. What is not found is played. */
bool lookup_match(contest *games, const wanted_match *wanted, match_place *place,
                  desc_error *error);

/* The match of `strategy` on the same grid, under the same rules and with the same seed as `first`.
 * That is from `run`, or from a file if `run` is 0. Only in a run that the user named does
 * mine@best mean what it did then. Free `rival` even after a failure. */
bool lookup_rival(contest *games, const char *strategy, const replay *first, int64_t run,
                  bool run_was_named, replay *rival, desc_error *error);
