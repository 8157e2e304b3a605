/* How one beam search weighs what it sees. No weights are best on every grid, and a change in them
 * leads to quite another game, so each search draws its own from ranges that do well. */
#ifndef DESC_PLANNER_WEIGHTS_H
#define DESC_PLANNER_WEIGHTS_H

#include <stdbool.h>

#include <desc/random.h>
#include <desc/strategy.h>

/* Estimates are in this fraction of a step. */
enum { DESC_STEP = 16 };

typedef struct desc_style {
    /* What the rules make of a spam, and of changing heads. */
    int16_t prize, switch_toll;

    int32_t yielding;    /* cells at each end of the body that the chart takes as free */
    int32_t tour_prize;  /* in steps; above the true prize, since two heads beat a tour */
    int32_t tour_length; /* the most steps that the tour may take */
    int32_t tour_trials;

    int32_t window;     /* how many of the tour's next spam are in sight */
    int32_t tour_share; /* the part of an estimate, in sixteenths, that follows the tour */
    int16_t link_step;  /* for each step between two spam */
    int16_t head_step, head_toll; /* for each step from a head to a spam, and for setting out */
    int16_t body_step, body_toll; /* the same from the body, once a head has backed up to there */
    int16_t body_wait;    /* meanwhile, for each step that the nearer head is from that spam */
    int32_t crunch_bonus; /* keeps a line from putting off what looks cheap */
    int32_t kin_percent;  /* how much of the beam may have crunched the very same spam */
} desc_style;

/* A wary style suits a DESC that is apt to get in its own way: it keeps closer to the tour, which
 * does not cross itself, and leaves no spam for the other head to fetch later. */
desc_style desc_style_draw(const desc_view *view, bool wary, int32_t width, desc_random *random);

#endif
