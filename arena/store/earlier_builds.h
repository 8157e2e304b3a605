/* Entrants whose plugins are in the database: NAME@previous, and those whose files are gone. */
#pragma once

#include "arena/inputs/entrants/roster.h"
#include "arena/store/store.h"

/* Gives such an entrant of `all` its plugin. Those from files must have been built. `known` has the
 * names to suggest if there is none. */
bool earlier_build_fetch(store *db, const roster *all, entrant *each, const config *known,
                         desc_error *error);
