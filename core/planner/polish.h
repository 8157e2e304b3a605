/* Hill climbing on the score that a tree really makes. Annealing gives every branch one price, but
 * two branches cost much less when both heads come to theirs at the same time, and only playing the
 * tree shows that. Each try shakes a short stretch of it, and plays the whole game again. */
#pragma once

#include <desc/game.h>
#include <desc/random.h>

#include "core/planner/tree.h"

/* Plays an annealed tree as desc_tree_play does, after improving it with about so much work. */
void desc_tree_polish(desc_tree *tree, desc_game *game, int64_t work, desc_random *random,
                      desc_budget *budget);
