/* Quick play with no search: a first game to improve on, an ending for what a beam search leaves,
 * and most of the game on a grid too large for anything better. */
#ifndef DESC_SOLVE_GREEDY_H
#define DESC_SOLVE_GREEDY_H

#include <desc/path.h>

#include "core/solve/budget.h"
#include "core/solve/record.h"

typedef struct desc_greedy {
    desc_paths *paths;
    int64_t allowance;  /* of `paths`, which points to it */
    int32_t walled_off; /* how many spam no game can reach */
} desc_greedy;

/* For games from this view. False if memory runs out; free `greedy` either way. */
bool desc_greedy_init(desc_greedy *greedy, const desc_view *view, desc_budget *budget);
void desc_greedy_free(desc_greedy *greedy);

/* Plays on, from one nearby spam to the next, and offers `best` the best points on the way. It may
 * take moves back, as far as the origin of `best`. */
void desc_greedy_play(desc_greedy *greedy, desc_game *game, desc_record *best, desc_budget *budget);

#endif
