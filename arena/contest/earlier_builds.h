/* Entrants whose plugins are in the database: NAME@previous, and those whose files are gone. */
#ifndef ARENA_CONTEST_EARLIER_BUILDS_H
#define ARENA_CONTEST_EARLIER_BUILDS_H

#include "arena/contest/tournament.h"

/* Gives each such entrant its plugin. The others must have been built. */
bool earlier_builds_fetch(tournament *games, desc_error *error);

#endif
