/* Estimates the steps that a game still needs, from a window on the tour's next spam.
 *
 * Driving one head backs the other up, so a DESC can walk a tree with few steps wasted. The main
 * estimate is therefore the minimum spanning tree that joins the spam to the heads, or at a higher
 * price to the body. The other is the rest of the tour. Only estimates made through the same window
 * can be compared. */
#pragma once

#include "core/base/numbers.h"
#include "core/planner/tour.h"
#include "core/planner/weights.h"

/* Each spam in the window has a slot, and a set of slots is a uint64_t. */
enum { DESC_SLOTS = 64 };

/* What the heuristic keeps for one game. */
typedef struct desc_window_state {
    uint64_t left;                 /* the slots whose spam it has not crunched */
    uint8_t from_body[DESC_SLOTS]; /* roughly how near the body comes to each */
} desc_window_state;

/* What a move does, in cell indexes. */
typedef struct desc_move_effect {
    int32_t head, tail; /* where the head that moved and the other one then are */
    int32_t vacated;    /* the cell that the other left, unless the move crunched */
    bool crunched;
} desc_move_effect;

/* Repeats a rule of core/game/position.c, so that the beam can rank a legal move unplayed. */
static inline desc_move_effect desc_move_effect_of(const desc_view *view, desc_move move) {
    int32_t head = desc_move_head(move);
    desc_pos ahead = desc_neighbor(desc_head(view, head), desc_move_direction(move));
    int32_t to = desc_cell_index(view, ahead);
    int32_t other = desc_cell_index(view, desc_head(view, !head));
    if (view->cells[to] == DESC_SPAM) {
        return (desc_move_effect){.head = to, .tail = other, .crunched = true};
    }
    desc_pos next_in = view->body[head == DESC_HEAD_A ? view->length - 2 : 1];
    return (desc_move_effect){.head = to, .tail = desc_cell_index(view, next_in), .vacated = other};
}

typedef struct desc_heuristic desc_heuristic;

/* Borrows the arguments. The window is empty until it first slides. NULL if memory runs out. */
desc_heuristic *desc_heuristic_create(const desc_table *table, const desc_tour *tour,
                                      const desc_weights *weights, desc_budget *budget);
void desc_heuristic_free(desc_heuristic *heuristic);

/* Moves the window on if the leading game has made room in it. `wanted` are the slots that any game
 * has left. Every state must then be refreshed, once, before its next use. */
void desc_heuristic_slide(desc_heuristic *heuristic, uint64_t leader_left, uint64_t wanted);
void desc_heuristic_refresh(const desc_heuristic *heuristic, desc_window_state *state,
                            const desc_view *view);

/* How many of the tour's spam a game has still to crunch. */
int32_t desc_heuristic_to_go(const desc_heuristic *heuristic, const desc_window_state *state);

/* Sets the state after a move, and returns its estimate. */
int32_t desc_heuristic_estimate(desc_heuristic *heuristic, const desc_window_state *before,
                                desc_move_effect effect, desc_window_state *after);
