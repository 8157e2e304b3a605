/* Plans whole games as trees: each starts from a tour or a sweep, and is annealed, played, and
 * given a greedy ending. A beam search then plays the best of them again. */
#pragma once

#include <desc/random.h>

#include "core/planner/saved_game.h"
#include "core/planner/walker.h"

typedef struct desc_tree_terms {
    int64_t work;   /* about how much of the walker's budget to spend */
    int64_t memory; /* in bytes, beyond those of one tree */
    int64_t open_cells;
    int32_t walled_off; /* how many spam no game can reach, or fewer */
    bool is_long;       /* whether the body grows too long for a beam that has no tree to follow */
} desc_tree_terms;

/* Offers them to `best`, whose origin is the walker's game as it stands and will be left. */
void desc_search_trees(desc_saved_game *best, desc_walker *walker, desc_tree_terms terms,
                       desc_random *random);
