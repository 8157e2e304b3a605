/* A beam search over single moves: of all the games one move longer, it keeps those that the
 * outlook expects to finish soonest. */
#ifndef DESC_PLANNER_BEAM_H
#define DESC_PLANNER_BEAM_H

#include <desc/game.h>

#include "core/planner/tour.h"
#include "core/planner/weights.h"

/* What one step of one game in the beam takes, on the whole. */
enum { DESC_BEAM_WORK = 550, DESC_BEAM_BYTES = 2000 };

typedef struct desc_beam_terms {
    const desc_chart *chart; /* drawn from the game as it stands */
    const desc_tour *tour;
    const desc_style *style;
    int32_t width;
} desc_beam_terms;

/* Plays on to the best score that the search meets, which may be the present one. True if it came
 * to the end of the tour or of the game; false if it was stuck, or ran out of work or memory. */
bool desc_beam_play(desc_game *game, desc_beam_terms terms, desc_random *random,
                    desc_budget *budget);

#endif
