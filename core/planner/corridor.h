/* A heuristic that keeps a game close to a tree, for a DESC of any length.
 *
 * It leaves the beam to find the steps that count twice: those that take one head to spam while
 * they back the other out of a branch. Its estimate is the tour of the tree's spam from some point
 * on, and for each spam before that point a branch from the body.
 *
 * Every cell is in the zone of the nearest part of the trunk, which is numbered by its depth. Ways
 * to a spam are measured only through the zones near its own, so they keep clear of the rest of the
 * tree. The window has the spam near the leading head, and what that left near the trailing one. */
#pragma once

#include "core/planner/heuristic.h"
#include "core/planner/tree.h"
#include "core/planner/weights.h"

/* The memory that it takes. */
enum { DESC_CORRIDOR_BYTES = 4500000, DESC_CORRIDOR_BYTES_PER_CELL = 80 };

/* For a traversed tree, and a game that is anywhere along it. The caller frees it with `free`; NULL
 * if memory runs out. */
desc_heuristic *desc_corridor_create(const desc_tree *tree, const desc_view *view,
                                     const desc_weights *weights, desc_budget *budget);
