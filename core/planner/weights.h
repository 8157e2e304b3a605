/* The parameters of one beam search. No values are best on every grid, and a change in them leads
 * to quite another game, so each search samples its own from the table in weights.c. */
#pragma once

#include <stdbool.h>

#include <desc/random.h>
#include <desc/strategy.h>

/* Estimates are in this fraction of a step. */
enum { DESC_STEP = 16 };

typedef struct desc_weights {
    int16_t prize, switch_penalty; /* what the rules make of a spam, and of changing heads */

    int16_t free_ends;   /* cells at each end of the body that distances take as free */
    int32_t tour_prize;  /* in steps; above the true prize, since two heads beat a tour */
    int32_t tour_length; /* the most steps that the tour may take */
    int32_t tour_trials;

    int16_t window;     /* how many of the tour's next spam the heuristic sees */
    int16_t tour_share; /* the part of an estimate, in sixteenths, that follows the tour */
    int16_t link_step;  /* for each step between two spam */
    int16_t head_step, head_penalty; /* for each step from a head to a spam, and for setting out */
    int16_t body_step, body_penalty; /* the same from the body, after backing up to there */
    int16_t body_wait;     /* meanwhile, for each step that the nearer head is from that spam */
    int16_t far_step;      /* for each step to spam not worth the trip, as more may lie behind it */
    int16_t fetch_step;    /* for each step to spam that the tour has passed */
    int16_t crunch_bonus;  /* keeps a line from putting off what looks cheap */
    int16_t group_percent; /* how much of the beam may have crunched the very same spam */

    /* Only along a tree. */
    int16_t margin;     /* how far along the trunk is near, in mean steps to a spam */
    int16_t hop_saving; /* what a tree saves on each hop of a tour */
} desc_weights;

/* For annealing a tree. Costs are in steps, and a pair is a value at the start and at the end. */
typedef struct desc_tree_weights {
    double prize, switches; /* what the rules make of a spam, and of the switches for a branch's */
    double temperature[2];
    double branch_cell[2], late_spam[2];
    double prize_factor[2], prize_settled; /* and the progress by which it has its second value */
    double keep_all;                       /* the progress until which no spam is dropped */
    double reach;                          /* see desc_exchange_terms */
    double crowding_step, most_crowding;
    int32_t tail_room;    /* it is crowded if the trailing head would move on less than this */
    double limited_prize; /* the most under a step limit, in times the mean steps to a spam */
} desc_tree_weights;

/* Whether the DESC will be apt to get in its own way. */
bool desc_is_crowded(int32_t spam, int64_t free_cells);

/* A tour of n random points among so many cells takes about the root of their product. */
int64_t desc_steps_to_clear(int32_t spam, int64_t open_cells);

/* `spacing` is the root of the number of open cells to a spam. A routed tree is good from the
 * start, and is kept cooler. */
desc_tree_weights desc_tree_weights_for(const desc_view *view, double spacing, bool is_routed);

/* For a beam along a tree. */
desc_weights desc_weights_for_corridor(const desc_view *view, desc_random *random);

/* For a beam along a tour. A `crowded` one keeps closer to the tour,
 * which does not cross itself, and leaves no spam for the other head to fetch later. */
desc_weights desc_weights_sample(const desc_view *view, bool crowded, int32_t width,
                                 desc_random *random);
