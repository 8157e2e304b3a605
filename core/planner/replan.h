/* Clears an area. Each attempt builds a distance table, finds a tour and runs a beam search; one is
 * usually enough. When the DESC gets in its own way, the next takes back some moves and replans
 * round the body as it lies. */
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
} desc_replanner;

/* Extends `played`, which must hold the game as it stands, and leaves the game at its end. `next`
 * is NULL, or the area to end near. */
void desc_replan(const desc_replanner *replanner, desc_saved_game *played, desc_area area,
                 const desc_area *next);
