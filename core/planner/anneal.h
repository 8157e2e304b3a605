/* Finds a good tree by simulated annealing.
 *
 * It starts from a path that sweeps the whole grid. At first a branch costs hardly more than the
 * trunk, so that large parts change places easily, and the tree shrinks to a near minimal Steiner
 * tree. As it cools, branches rise to their true cost, and the trunk takes most of them in. */
#pragma once

#include <desc/random.h>

#include "core/planner/tree.h"

/* Improves a spanned tree with about this much work, which includes what playing it will take. */
void desc_tree_anneal(desc_tree *tree, const desc_view *view, int64_t work, desc_random *random,
                      desc_budget *budget);
