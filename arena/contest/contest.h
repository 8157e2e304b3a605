/* What every command that plays has: a configuration, grids, entrants and a dispatcher. */
#pragma once

#include "arena/contest/dispatcher.h"
#include "arena/inputs/grids/suite.h"

/* The dispatcher points into it, so it stays where it was set up. */
typedef struct contest {
    config config;
    grid_suite drawn; /* takes the place of the configuration's grids, unless its count is 0 */
    grid_set grids;
    const char *grids_db; /* where stored grids are looked up, even if a shard goes elsewhere */
    roster entrants;
    dispatcher dispatcher;
    const char *tag; /* for its runs, or NULL; borrowed */
} contest;

/* Safe on a zeroed contest. */
void contest_free(contest *games);

/* Reads or draws `grids`. */
bool contest_load_grids(contest *games, desc_error *error);

/* Finds, builds and vets the entrants, in the place of any earlier ones. Without names they are the
 * configuration's. */
bool contest_enter(contest *games, char *const *names, int count, roster_scope scope,
                   desc_error *error);
/* The same, but a rejection is a failure. */
bool contest_enter_all(contest *games, char *const *names, int count, roster_scope scope,
                       desc_error *error);

/* Gives each of these grids its bound. One that is too large has none, which is a failure when the
 * measure is share. */
bool contest_find_bounds(contest *games, named_grid *grids, size_t count, desc_error *error);
