/* What every command that plays has: a configuration, grids, entrants and a dispatcher. */
#pragma once

#include "arena/contest/dispatcher.h"

/* The dispatcher points into it, so it stays where it was set up. */
typedef struct contest {
    config config;
    grid_set grids;
    roster entrants;
    dispatcher dispatcher;
} contest;

/* Safe on a zeroed contest. */
void contest_free(contest *games);

/* Finds, builds and vets the entrants, in the place of any earlier ones. Without names they are the
 * configuration's. */
bool contest_enter(contest *games, char *const *names, int count, roster_scope scope,
                   desc_error *error);
/* The same, but a rejection is a failure. */
bool contest_enter_all(contest *games, char *const *names, int count, roster_scope scope,
                       desc_error *error);

/* Gives each grid its bound, unless it is too large. The database must be open. */
bool contest_find_bounds(contest *games, desc_error *error);
