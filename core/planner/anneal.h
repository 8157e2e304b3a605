/* Finds a good tree by simulated annealing.
 *
 * A sweep of the whole grid starts hot. At first a branch costs hardly more than the
 * trunk, so that large parts change places easily, and the tree shrinks to a near minimal Steiner
 * tree. As it cools, branches rise to their true cost, and the trunk takes most of them in. A tree
 * that is routed along a tour has its shape already, and starts half way. */
#pragma once

#include <desc/random.h>

#include "core/planner/tree.h"

/* Improves a first tree with about this much work, which includes what playing it will take. */
void desc_tree_anneal(desc_tree *tree, const desc_view *view, bool is_routed, int64_t work,
                      desc_random *random, desc_budget *budget);
