/* A line, taken as a plan: which head goes to which spam, and in what order. The moves fit only the
 * position that they were found for, but the plan can be followed from any that is like it. */
#pragma once

#include "core/planner/saved_game.h"
#include "core/planner/walker.h"

/* A run of moves by one head, up to the next spam. */
typedef struct desc_trip {
    const uint8_t *moves;
    int32_t count, head;
    desc_pos from[2], to; /* `from` has both heads */
    bool crunches;        /* if not, it is there to back the other head up */
} desc_trip;

typedef struct desc_itinerary {
    desc_trip *trips;
    int64_t count;
} desc_itinerary;

/* The game must stand at the line's origin, and is left there. The line is borrowed. False if
 * memory runs out; free `plan` either way. */
bool desc_itinerary_init(desc_itinerary *plan, const desc_saved_game *line, desc_game *game);
void desc_itinerary_free(desc_itinerary *plan);

/* Goes to the plan's spam in its order, and then to any that is left. Offers the best point on the
 * way to `best`, and leaves the game as it was. Where the moves no longer fit, a `strict` follower
 * keeps to the heads and the detours of the plan, and the other takes the nearest way. */
void desc_itinerary_follow(const desc_itinerary *plan, desc_walker *walker, bool strict,
                           desc_saved_game *best);
