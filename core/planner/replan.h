/* Plays the rest of a game. Each attempt builds a distance table, finds a tour and runs a beam
 * search; one is usually enough. When the DESC gets in its own way, the next takes back some moves
 * and replans round the body as it lies. */
#pragma once

#include <desc/random.h>

#include "core/planner/distances.h"
#include "core/planner/saved_game.h"

typedef struct desc_replanner {
    desc_game *game;
    desc_table *table;
    desc_random *random;
    desc_budget *budget;
    int32_t width;      /* of the beam */
    int32_t walled_off; /* how many spam no game can reach, or fewer */
    int64_t open_cells;
} desc_replanner;

/* Plays on from the game as it stands. */
void desc_replan(const desc_replanner *replanner);
