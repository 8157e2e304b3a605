/* Choosing the replays that a report has room for. */
#pragma once

#include <jansson.h>

#include "arena/contest/stats/standings.h"

/* A longer match is left to a page of its own, where it crowds out no other. */
enum { SELECTION_MAX_STEPS = 5000000 };

/* Adds "matches" and "cells" to a page's data, in about `room` bytes and no more than that besides
 * their keys. Moves come before notes and marks. Both go first to the winner's best match, each
 * entrant's first fault and its best and worst grid; then to whole grids in turn, so that entrants
 * can be compared on them; then to further repeats. The first match is the one to open with. */
bool selection_add(json_t *data, store *db, const results *all, const standing *standings,
                   size_t room, desc_error *error);
