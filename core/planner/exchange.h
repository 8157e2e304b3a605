/* The one change that annealing makes to a tree. A random walk links two of its cells, which closes
 * a cycle, and the stretch of the cycle that costs most is cut out. If that stretch was on the
 * trunk, the trunk goes through the link instead. */
#pragma once

#include <desc/random.h>

#include "core/planner/tree.h"

typedef struct desc_exchange_terms {
    int32_t temperature; /* in the unit of the tree's costs */
    int32_t reach;       /* how much trunk a cycle may usually have */
} desc_exchange_terms;

/* Tries one from each cell of `preorder` from `first` up to `end`, and two from spam, as far as the
 * budget allows. */
void desc_exchange_each(desc_tree *tree, int32_t first, int32_t end, desc_exchange_terms terms,
                        desc_random *random, desc_budget *budget);
