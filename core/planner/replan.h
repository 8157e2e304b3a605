/* Plays the rest of a game by beam search, along a given tree or a tour that it finds. One attempt
 * is usually enough. When the DESC gets in its own way, the next takes back some moves and samples
 * other weights; a new tour goes round the body as it lies. */
#pragma once

#include <desc/random.h>

#include "core/planner/distances.h"
#include "core/planner/saved_game.h"
#include "core/planner/tree.h"

typedef struct desc_replanner {
    desc_game *game;
    const desc_tree *tree; /* traversed, and rooted in the game as it stands; or else NULL */
    desc_table *table;     /* for tours */
    desc_random *random;
    desc_budget *budget;
    int32_t width;      /* of the beam */
    int32_t walled_off; /* how many spam no game can reach, or fewer; or the tree leaves out */
    int64_t open_cells;
} desc_replanner;

/* Plays on from the game as it stands. */
void desc_replan(const desc_replanner *replanner);
