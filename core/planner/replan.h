/* Clears an area in legs, each a chart, a tour and a beam search. One leg is usually enough. When
 * the DESC gets in its own way, the next leg takes back some moves and charts the body as it lies.
 */
#ifndef DESC_PLANNER_REPLAN_H
#define DESC_PLANNER_REPLAN_H

#include <desc/random.h>

#include "core/planner/distances.h"
#include "core/planner/saved_game.h"

typedef struct desc_legs {
    desc_game *game;
    desc_chart *chart;
    desc_random *random;
    desc_budget *budget;
    int32_t width;      /* of the beam */
    int32_t walled_off; /* how many spam no game can reach, or fewer */
} desc_legs;

/* Extends `played`, which must hold the game as it stands, and leaves the game at its end. `next`
 * is NULL, or the area to end near. */
void desc_legs_play(const desc_legs *legs, desc_record *played, desc_area area,
                    const desc_area *next);

#endif
