/* The only code that moves the DESC. It is inline, because look-ahead spends its time here. */
#pragma once

#include "core/game/position.h"

#define DESC_ALWAYS_INLINE static inline __attribute__((always_inline))

/* Moves the body to the middle of the track. */
void desc_position_centre(desc_position *position);

static inline uint8_t *desc_position_cell(const desc_position *position, desc_pos at) {
    return desc_grid_at(&position->board, at.row, at.col);
}

/* As desc_neighbor, by table. */
static inline desc_pos desc_step_from(desc_pos from, int32_t direction) {
    static const desc_pos steps[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    return (desc_pos){from.row + steps[direction].row, from.col + steps[direction].col};
}

/* The two cells must be neighbours. */
static inline int32_t desc_direction_between(desc_pos from, desc_pos to) {
    static const uint8_t directions[] = {DESC_NORTH, DESC_WEST, 0, DESC_EAST, DESC_SOUTH};
    return directions[2 + 2 * (ptrdiff_t)(to.row - from.row) + (to.col - from.col)];
}

/* The moves of the heads at these two cells into a free cell or spam. Kinds take two bits, of which
 * the upper means blocked, so the even moves' and the odd moves' interleave into one mask. */
DESC_ALWAYS_INLINE uint32_t desc_open_moves(const uint8_t *a, const uint8_t *b, ptrdiff_t stride) {
    _Static_assert(DESC_FREE < 2 && DESC_SPAM < 2 && DESC_WALL / 2 == 1 && DESC_BODY / 2 == 1,
                   "bit 1 means blocked");
    uint32_t even = a[-stride] + 4 * (a[stride] + 4 * (b[-stride] + 4U * b[stride]));
    uint32_t odd = a[1] + 4 * (a[-1] + 4 * (b[1] + 4U * b[-1]));
    return ((even >> 1 & 0x55) | (odd & 0xAA)) ^ 0xFF;
}

/* Whether a move, or taking one back, could pass an end of the track. */
static inline bool desc_is_at_track_end(const desc_position *position) {
    const desc_view *view = &position->view;
    return view->body == position->track || view->body + view->length == position->track_end;
}

DESC_ALWAYS_INLINE int64_t desc_step_points(const desc_rules *rules, int32_t head,
                                            int32_t head_before) {
    return rules->step_points + (head_before == !head ? rules->switch_points : 0);
}

/* Where a move leaves the head that made it, and the other. */
typedef struct desc_end_cells {
    const uint8_t *entered, *tail;
} desc_end_cells;

/* All of a move but finding the next legal ones. */
DESC_ALWAYS_INLINE desc_end_cells desc_advance_end(desc_position *position, int32_t head,
                                                   int32_t direction, desc_trace *trace) {
    desc_view *view = &position->view;
    *trace = (desc_trace){(uint8_t)desc_move_of(head, direction), (uint8_t)view->legal_moves,
                          (int8_t)view->last_head, DESC_CRUNCHED};
    view->score += desc_step_points(&position->rules, head, view->last_head);
    view->last_head = head;
    view->steps++;

    ptrdiff_t outward = head == DESC_HEAD_A ? -1 : 1;
    desc_pos *body = (desc_pos *)view->body, *last = body + view->length - 1;
    desc_pos *front = head == DESC_HEAD_A ? body : last, *back = head == DESC_HEAD_A ? last : body;
    front[outward] = desc_step_from(*front, direction);
    uint8_t *entered = position->heads[head] += position->offsets[direction];
    uint8_t *tail = position->heads[!head];
    if (*entered == DESC_SPAM) {
        view->score += desc_prize(&position->rules);
        view->spam_left--;
        view->length++;
        view->body = body - (head == DESC_HEAD_A);
    } else { /* the other end leaves first, because this head may be following it */
        uint8_t *vacated = tail;
        int32_t left = desc_direction_between(back[outward], *back);
        tail = position->heads[!head] = desc_position_cell(position, back[outward]);
        view->body = body + outward;
        *vacated = DESC_FREE;
        trace->left = (uint8_t)left;
    }
    *entered = DESC_BODY;
    return (desc_end_cells){entered, tail};
}

DESC_ALWAYS_INLINE void desc_move_end(desc_position *position, int32_t head, int32_t direction,
                                      desc_trace *trace) {
    desc_end_cells ends = desc_advance_end(position, head, direction, trace);
    desc_view *view = &position->view;
    view->legal_moves = head == DESC_HEAD_A
                            ? desc_open_moves(ends.entered, ends.tail, view->stride)
                            : desc_open_moves(ends.tail, ends.entered, view->stride);
}

DESC_ALWAYS_INLINE void desc_unmove_end(desc_position *position, int32_t head,
                                        const desc_trace *trace) {
    desc_view *view = &position->view;
    view->legal_moves = trace->legal_before;
    view->last_head = (int32_t)trace->head_before;
    view->score -= desc_step_points(&position->rules, head, view->last_head);
    view->steps--;

    ptrdiff_t outward = head == DESC_HEAD_A ? -1 : 1;
    desc_pos *body = (desc_pos *)view->body;
    uint8_t *entered = position->heads[head];
    position->heads[head] -= position->offsets[trace->move - desc_move_of(head, 0)];
    if (trace->left == DESC_CRUNCHED) {
        view->score -= desc_prize(&position->rules);
        view->spam_left++;
        view->length--;
        view->body = body + (head == DESC_HEAD_A);
        *entered = DESC_SPAM;
    } else {
        desc_pos *back = head == DESC_HEAD_A ? body + view->length - 1 : body;
        uint8_t *tail = position->heads[!head] += position->offsets[trace->left];
        back[-outward] = desc_step_from(*back, trace->left);
        view->body = body - outward;
        *entered = DESC_FREE;
        *tail = DESC_BODY;
    }
}

/* These two are inlined once for each head, which folds away every test of which end is which. They
 * make no call, so the body must not be at an end of the track. */

/* Leaves out the legal moves that `follow_tail` adds; desc_position_play sees to both. */
DESC_ALWAYS_INLINE void desc_make_move(desc_position *position, desc_move move, desc_trace *trace) {
    if (desc_move_head(move) == DESC_HEAD_A) {
        desc_move_end(position, DESC_HEAD_A, move, trace);
    } else {
        desc_move_end(position, DESC_HEAD_B, desc_move_direction(move), trace);
    }
}

/* Takes back the last move. */
DESC_ALWAYS_INLINE void desc_unmake_move(desc_position *position, const desc_trace *trace) {
    if (desc_move_head(trace->move) == DESC_HEAD_A) {
        desc_unmove_end(position, DESC_HEAD_A, trace);
    } else {
        desc_unmove_end(position, DESC_HEAD_B, trace);
    }
}

/* The legal moves that `follow_tail` adds. */
uint32_t desc_moves_onto_tail(const desc_view *view);

/* desc_position_play, for a loop that does little else. */
DESC_ALWAYS_INLINE desc_trace desc_play_inline(desc_position *position, desc_move move) {
    if (desc_is_at_track_end(position)) {
        desc_position_centre(position);
    }
    desc_trace trace;
    bool follows_tail = position->rules.follow_tail;
    desc_make_move(position, move, &trace);
    if (follows_tail) {
        position->view.legal_moves |= desc_moves_onto_tail(&position->view);
    }
    return trace;
}
