/* Dual ascent (Wong, 1984) for the prize-collecting Steiner tree that hangs off the DESC, whose
 * cells are DESC_BODY in the grid.
 *
 * Each spam owns a moat: the cells from which it can be reached over moves that are fully paid for.
 * A tree that holds the spam must enter the moat, so the spam pays the same sum towards every move
 * into it, which widens it, until the moat reaches the DESC or the spam's prize is spent. No move
 * is paid more than it costs, so every tree loses at least the total paid, in moves or in prizes.
 */
#ifndef DESC_BOUND_ASCENT_H
#define DESC_BOUND_ASCENT_H

#include <desc/random.h>

#include "core/game/grid.h"

typedef struct desc_ascent_terms {
    int64_t prize;      /* for each spam in the tree */
    int64_t cost;       /* for each cell in the tree */
    int64_t instalment; /* the most that a spam pays in one turn; above 0 */
    int32_t grain;      /* moats whose lengths differ by less than this take turns as equals */
    uint64_t seed;
} desc_ascent_terms;

/* Sets `gain` to a sum that no tree's prizes less its costs exceed. Takes the cells that it visits
 * from `work`; if that runs out the sum is looser, but still holds. False if memory runs out. */
bool desc_ascend(const desc_grid *grid, desc_ascent_terms terms, int64_t *work, int64_t *gain);

#endif
