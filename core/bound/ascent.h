/* Dual ascent (Wong, 1984) for the prize-collecting Steiner tree that hangs off the DESC, whose
 * cells are DESC_BODY in the grid.
 *
 * A spam's component is the set of cells that reach it over saturated arcs, those of reduced cost
 * 0. A tree that holds the spam must cross the cut into that component. So the cut's dual variable
 * is raised, which saturates more arcs, until the component meets the DESC or the spam's prize is
 * used up. No reduced cost falls below 0, so every tree loses at least the sum of the duals. */
#pragma once

#include <desc/random.h>

#include "core/game/grid.h"

typedef struct desc_ascent_terms {
    int64_t prize;         /* for each spam in the tree */
    int64_t cost;          /* for each cell in the tree */
    int64_t max_increment; /* the most that a dual rises at once; above 0 */
    int32_t bucket_width;  /* cuts are ordered by their size divided by this */
    uint64_t seed;
} desc_ascent_terms;

/* Sets `gain` to a sum that no tree's prizes less its costs exceed. Takes the cells that it visits
 * from `work`; if that runs out the sum is looser, but still holds. False if memory runs out. */
bool desc_ascend(const desc_grid *grid, desc_ascent_terms terms, int64_t *work, int64_t *gain);
