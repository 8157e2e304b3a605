#include "core/game/position.h"

#include <stdlib.h>
#include <string.h>

#define ALWAYS_INLINE inline __attribute__((always_inline))

/* A trace holds the move in bits 0-2, whether it crunched in bit 3, and in bits 4-5 the direction
 * from the other end to the cell that it left. */
enum { TRACE_CRUNCHED = 1 << 3, TRACE_LEFT_SHIFT = 4 };

/* Spare track, so that a short DESC is not moved to the middle every few steps. */
enum { TRACK_SLACK = 128 };

static void ignore_note(const desc_view *view, const char *text) {
    (void)view;
    (void)text;
}

static void ignore_mark(const desc_view *view, desc_pos cell, int32_t kind) {
    (void)view;
    (void)cell;
    (void)kind;
}

static void ignore_clear(const desc_view *view) {
    (void)view;
}

static int64_t whole_limit_left(const desc_view *view) {
    return view->cpu_limit_us;
}

static uint8_t *cell_at(const desc_position *position, desc_pos at) {
    return desc_grid_at(&position->board, at.row, at.col);
}

/* Bit d is set when the neighbour in direction d is free or spam. */
static uint32_t open_directions(const uint8_t *cell, int32_t stride) {
    return (uint32_t)(cell[-stride] < DESC_WALL) << DESC_NORTH |
           (uint32_t)(cell[1] < DESC_WALL) << DESC_EAST |
           (uint32_t)(cell[stride] < DESC_WALL) << DESC_SOUTH |
           (uint32_t)(cell[-1] < DESC_WALL) << DESC_WEST;
}

/* The two cells must be neighbours. */
static int32_t direction_between(desc_pos from, desc_pos to) {
    return from.row == to.row ? DESC_SOUTH - (to.col - from.col) : DESC_EAST + (to.row - from.row);
}

/* `at` is where `head` is, and `other` where the other head is. They are passed in because a move
 * has them at hand, and reading them back from the body would be its slowest part. */
static ALWAYS_INLINE void find_legal_moves(desc_position *position, int32_t head, desc_pos at,
                                           desc_pos other) {
    desc_view *view = &position->view;
    uint32_t own = open_directions(cell_at(position, at), position->board.stride);
    uint32_t others = open_directions(cell_at(position, other), position->board.stride);
    if (position->rules.follow_tail && view->length > 2 &&
        abs(at.row - other.row) + abs(at.col - other.col) == 1) {
        own |= 1U << direction_between(at, other);
        others |= 1U << direction_between(other, at);
    }
    view->body = position->body;
    view->legal_moves = own << desc_move_of(head, 0) | others << desc_move_of(!head, 0);
}

static desc_pos *middle_of_track(const desc_position *position) {
    return position->track + (position->track_end - position->track - position->view.length) / 2;
}

/* The track is twice the longest body, so half a body of moves passes between two of these. */
static void move_body_to_middle(desc_position *position) {
    position->body = memmove(middle_of_track(position), position->body,
                             (size_t)position->view.length * sizeof(desc_pos));
}

static ALWAYS_INLINE void extend(desc_position *position, int32_t head, desc_pos to) {
    int32_t length = position->view.length;
    if (position->body == position->track || position->body + length == position->track_end) {
        move_body_to_middle(position);
    }
    if (head == DESC_HEAD_A) {
        *--position->body = to;
    } else {
        position->body[length] = to;
    }
    position->view.length = length + 1;
    *cell_at(position, to) = DESC_BODY;
}

static inline desc_pos end_of(const desc_position *position, int32_t head) {
    return position->body[head == DESC_HEAD_A ? 0 : position->view.length - 1];
}

static inline desc_pos retract(desc_position *position, int32_t head, uint8_t leaves) {
    desc_pos from = end_of(position, head);
    position->body += head == DESC_HEAD_A;
    position->view.length--;
    *cell_at(position, from) = leaves;
    return from;
}

static int64_t points_for(const desc_rules *rules, bool crunched, int32_t head, int32_t earlier) {
    return (int64_t)rules->step_points + (earlier == !head ? rules->switch_points : 0) +
           (crunched ? (int64_t)rules->spam_points - rules->leftover_points : 0);
}

static ALWAYS_INLINE desc_trace play_head(desc_position *position, int32_t head,
                                          int32_t direction) {
    desc_view *view = &position->view;
    desc_pos to = desc_neighbor(end_of(position, head), direction);
    desc_pos other = end_of(position, !head);
    bool crunched = *cell_at(position, to) == DESC_SPAM;
    int32_t trace = desc_move_of(head, direction);
    if (crunched) {
        view->spam_left--;
        trace |= TRACE_CRUNCHED;
    } else {
        /* The other end leaves first, because this head may be following it. */
        desc_pos left = retract(position, !head, DESC_FREE);
        other = end_of(position, !head);
        trace |= direction_between(other, left) << TRACE_LEFT_SHIFT;
    }
    extend(position, head, to);
    view->score += points_for(&position->rules, crunched, head, view->last_head);
    view->last_head = head;
    view->steps++;
    find_legal_moves(position, head, to, other);
    return (desc_trace)trace;
}

/* Inlined once for each head, which folds away every test of which end is which. */
desc_trace desc_position_play(desc_position *position, desc_move move) {
    return move < desc_move_of(DESC_HEAD_B, 0) ? play_head(position, DESC_HEAD_A, move & 3)
                                               : play_head(position, DESC_HEAD_B, move & 3);
}

size_t desc_position_play_letters(desc_position *position, const char *letters, size_t count) {
    size_t played = 0;
    for (; played < count && desc_ending_of(&position->view) == DESC_PLAYING; played++) {
        desc_move move = desc_move_from_letter(letters[played]);
        if (!desc_is_legal(&position->view, move)) {
            break;
        }
        desc_position_play(position, move);
    }
    return played;
}

void desc_position_undo(desc_position *position, desc_trace trace, int32_t earlier_head) {
    desc_view *view = &position->view;
    int32_t head = desc_trace_move(trace) >> 2;
    bool crunched = trace & TRACE_CRUNCHED;
    retract(position, head, crunched ? DESC_SPAM : DESC_FREE);
    if (crunched) {
        view->spam_left++;
    } else {
        extend(position, !head, desc_neighbor(end_of(position, !head), trace >> TRACE_LEFT_SHIFT));
    }
    view->score -= points_for(&position->rules, crunched, head, earlier_head);
    view->last_head = earlier_head;
    view->steps--;
    find_legal_moves(position, head, end_of(position, head), end_of(position, !head));
}

bool desc_position_copy(desc_position *position, const desc_view *view) {
    *position = (desc_position){.view = *view, .rules = *view->rules};
    desc_grid cells = {view->rows, view->cols, view->stride, (uint8_t *)view->cells};
    size_t track_length = 2 * ((size_t)view->length + (size_t)view->spam_left) + TRACK_SLACK;
    desc_error unused;
    position->track = malloc(track_length * sizeof(desc_pos));
    if (!position->track || !desc_grid_copy(&position->board, &cells, &unused)) {
        desc_position_free(position);
        return false;
    }
    position->track_end = position->track + track_length;
    position->body =
        memcpy(middle_of_track(position), view->body, (size_t)view->length * sizeof(desc_pos));
    /* A later arena's structs may be longer than the ones that were copied here. */
    position->rules.size = sizeof(desc_rules);
    position->view.size = sizeof(desc_view);
    position->view.stride = position->board.stride;
    position->view.cells = position->board.cells;
    position->view.body = position->body;
    position->view.rules = &position->rules;
    position->view.note = ignore_note;
    position->view.mark = ignore_mark;
    position->view.clear_marks = ignore_clear;
    return true;
}

bool desc_position_start(desc_position *position, const desc_grid *grid, const desc_rules *rules) {
    static const desc_pos start[] = {{0, 1}, {0, 0}};
    desc_rules settled = desc_rules_on(rules, grid);
    int32_t spam = desc_grid_count(grid, DESC_SPAM);
    desc_view view = {.rows = grid->rows,
                      .cols = grid->cols,
                      .stride = grid->stride,
                      .cells = grid->cells,
                      .body = start,
                      .length = 2,
                      .spam_left = spam,
                      .last_head = -1,
                      .score = (int64_t)rules->leftover_points * spam,
                      .rules = &settled,
                      .cpu_limit_us = INT64_MAX,
                      .memory_limit_bytes = INT64_MAX,
                      .cpu_left_us = whole_limit_left};
    if (!desc_position_copy(position, &view)) {
        return false;
    }
    *cell_at(position, start[0]) = *cell_at(position, start[1]) = DESC_BODY;
    find_legal_moves(position, DESC_HEAD_A, start[0], start[1]);
    return true;
}

void desc_position_free(desc_position *position) {
    desc_grid_free(&position->board);
    free(position->track);
    position->track = NULL;
}
