/* What a beam search asks of a heuristic, of which there are two: spanning.h and corridor.h.
 *
 * Both estimate the steps that a game still needs from a window of spam, which moves on as the
 * games do. Only estimates made through the same window can be compared. */
#pragma once

#include <stdbool.h>
#include <string.h>

#include "core/base/numbers.h"

/* Each spam in the window has a slot, and a set of slots is a uint64_t. */
enum { DESC_SLOTS = 64 };
typedef uint8_t desc_by_slot[DESC_SLOTS];

static inline uint64_t desc_only(int32_t slot) {
    return (uint64_t)1 << slot;
}

/* What a heuristic keeps for one game. */
typedef struct desc_window_state {
    uint64_t left;          /* the slots whose spam it has not crunched */
    int32_t estimate;       /* its latest */
    int32_t carried;        /* the part of that which earlier windows have left to it */
    desc_by_slot from_body; /* roughly how near the body comes to each */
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

/* Where the heads are, as if A had just come there. */
static inline desc_move_effect desc_effect_so_far(const desc_view *view) {
    return (desc_move_effect){.head = desc_cell_index(view, desc_head(view, DESC_HEAD_A)),
                              .tail = desc_cell_index(view, desc_head(view, DESC_HEAD_B))};
}

/* The distances, by slot, from the three cells of a move's effect. */
typedef struct desc_end_distances {
    const uint8_t *restrict head, *restrict tail, *restrict vacated;
} desc_end_distances;

/* Sets the state's `left` and `from_body` after a move. Written for the vectoriser. */
static inline void desc_window_move(const desc_window_state *restrict before, bool crunched,
                                    desc_end_distances from, desc_window_state *restrict after) {
    for (int32_t slot = 0; slot < DESC_SLOTS; slot++) {
        uint8_t head = from.head[slot], tail = from.tail[slot], body = before->from_body[slot];
        body = from.vacated[slot] <= body ? tail : body;
        after->from_body[slot] = DESC_MIN(body, head);
    }
    after->left = before->left;
    for (const uint8_t *at = from.head, *end = at + DESC_SLOTS;
         crunched && (at = memchr(at, 0, (size_t)(end - at))); at++) {
        after->left &= ~desc_only((int32_t)(at - from.head));
    }
}

/* The first member of each heuristic's own struct. */
typedef struct desc_heuristic desc_heuristic;
struct desc_heuristic {
    /* Moves the window on as far as the leading game needs; it is empty until then. `wanted` are
     * the slots that any game has left. */
    void (*slide)(desc_heuristic *self, uint64_t leader_left, desc_move_effect leader,
                  uint64_t wanted);
    /* Must follow a slide, once for each state. Returns how much spam the game has to go. */
    int32_t (*refresh)(desc_heuristic *self, desc_window_state *state, const desc_view *view);
    /* Sets the state after a move. */
    void (*estimate)(desc_heuristic *self, const desc_window_state *before, desc_move_effect effect,
                     desc_window_state *after);
    int32_t longest_hop; /* the most steps that it expects from one spam to the next */
};
