/* A beam search over single moves: of all the games one move longer, it keeps those that the
 * heuristic expects to finish soonest. */
#pragma once

#include <desc/game.h>

#include "core/planner/heuristic.h"
#include "core/planner/tour.h"
#include "core/planner/weights.h"

/* The memory for each unit of width, on average. */
enum { DESC_BEAM_BYTES = 2000 };

/* Plays on to the best score that the search meets, which may be the present one. True if it came
 * to the end of the heuristic's spam or of the game; false if it was stuck, or ran out of work or
 * memory. It takes over `heuristic`, which may be NULL for lack of memory. */
bool desc_beam_search(desc_game *game, desc_heuristic *heuristic, const desc_weights *weights,
                      int32_t width, desc_random *random, desc_budget *budget);

typedef struct desc_beam_terms {
    const desc_table *table; /* built from the game as it stands */
    const desc_tour *tour;
    const desc_weights *weights;
    int32_t width;
} desc_beam_terms;

/* The same along a tour, by the heuristic of spanning.h. */
bool desc_beam_play(desc_game *game, desc_beam_terms terms, desc_random *random,
                    desc_budget *budget);
