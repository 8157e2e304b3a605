/* A heuristic whose window is on a tour's next spam.
 *
 * Driving one head backs the other up, so a short DESC can walk a tree with few steps wasted. The
 * main estimate is therefore the minimum spanning tree that joins the spam to the heads, or at a
 * higher price to the body. The other is the rest of the tour. */
#pragma once

#include "core/planner/heuristic.h"
#include "core/planner/tour.h"
#include "core/planner/weights.h"

/* Borrows the arguments. The caller frees it with `free`; NULL if memory runs out. */
desc_heuristic *desc_spanning_create(const desc_table *table, const desc_tour *tour,
                                     const desc_weights *weights, desc_budget *budget);
