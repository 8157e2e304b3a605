/* A first tree that follows a tour of the spam. */
#pragma once

#include "core/planner/tour.h"
#include "core/planner/tree.h"

/* Makes the tree anew. It leaves out spam that it finds no way to. False if memory runs out. */
bool desc_tree_route(desc_tree *tree, const desc_view *view, int32_t leader,
                     const desc_table *table, const desc_tour *tour, desc_budget *budget);
