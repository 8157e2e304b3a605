/* A score that no game can beat. Every cell that a head enters costs a step, and those cells form a
 * tree that hangs off the start, so no game beats the best prize-collecting Steiner tree. */
#pragma once

#include "core/game/outcome.h"

enum { DESC_BOUND_MAX_CELLS = 256 * 256 };

/* Stored bounds are reused only under the same version. Raise it when a bound could change. */
enum { DESC_BOUND_VERSION = 3 };

/* Never below the idle score, and the same on every machine. `max_steps` may be DESC_STEPS_AUTO.
 * The DESC starts on the grid's DESC_BODY cells, if it has any.
 * False if the grid has more than DESC_BOUND_MAX_CELLS cells or memory runs out. */
bool desc_bound(const desc_grid *grid, const desc_rules *rules, int64_t *bound);

/* The same, a little looser, for a small part of the work. */
bool desc_bound_quickly(const desc_grid *grid, const desc_rules *rules, int64_t *bound);
