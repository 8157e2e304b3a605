/* Choosing the replays that a report has room for. */
#pragma once

#include <jansson.h>

#include "arena/contest/stats/standings.h"

/* A longer match is left to a page of its own, where it crowds out no other. */
enum { SELECTION_MAX_STEPS = 5000000 };

/* For each cell of the results, the repeat that the heat map opens: the first with the lowest
 * score, among those with a fault if there are any. The caller frees it. NULL on failure. */
int64_t *selection_worst_repeats(store *db, const results *all, desc_error *error);

/* Adds "matches" and "cells" to a page's data, in about `room` bytes and no more than that besides
 * their keys. Moves come before notes and marks. Both go first to the winner's best match, each
 * entrant's first fault and its best and worst grid; then to the worst repeats on whole grids in
 * turn, so that entrants can be compared on them; then to the other repeats. The first match is the
 * one to open with. */
bool selection_add(json_t *data, store *db, const results *all, const standing *standings,
                   const int64_t *worst_repeats, size_t room, desc_error *error);
