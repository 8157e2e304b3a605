/* Dual ascent (Wong, 1984) for the prize-collecting Steiner tree that hangs off the DESC, whose
 * cells are DESC_BODY in the grid.
 *
 * A spam's component is the set of cells that reach it over saturated arcs, those of reduced cost
 * 0. A tree that holds the spam must cross the cut into that component. So the cut's dual variable
 * is raised, which saturates more arcs, until the component meets the DESC or the spam's prize is
 * used up. No reduced cost falls below 0, so every tree loses at least the sum of the duals.
 *
 * The order of the cuts matters, so the solution is then improved by local search: the duals of the
 * spam in a random window are taken back and raised again, and the result is kept unless it is
 * worse. */
#pragma once

#include "core/game/grid.h"

typedef struct desc_ascent_terms {
    int32_t prize;         /* for each spam in the tree */
    int32_t cost;          /* for each cell in the tree */
    int64_t search_visits; /* cells that the local search may visit */
} desc_ascent_terms;

/* Sets `gain` to a sum that no tree's prizes less its costs exceed. The first ascent takes the
 * cells that it visits from `work`; if that runs out the sum is looser, but still holds. False if
 * memory runs out. */
bool desc_ascend(const desc_grid *grid, desc_ascent_terms terms, int64_t *work, int64_t *gain);
