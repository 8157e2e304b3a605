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
static uint32_t open_directions(const uint8_t *cell, ptrdiff_t stride) {
    _Static_assert(((DESC_FREE | DESC_SPAM) & 2) == 0 && (DESC_WALL & DESC_BODY & 2) != 0,
                   "bit 1 means blocked");
    uint32_t blocked =
        (cell[-stride] & 2U) + 2 * (cell[1] & 2U) + 4 * (cell[stride] & 2U) + 8 * (cell[-1] & 2U);
    return blocked / 2 ^ 15;
}

/* The two cells must be neighbours. */
static int32_t direction_between(desc_pos from, desc_pos to) {
    return from.row == to.row ? DESC_SOUTH - (to.col - from.col) : DESC_EAST + (to.row - from.row);
}

static ALWAYS_INLINE desc_pos end_of(const desc_position *position, int32_t head) {
    return position->body[head == DESC_HEAD_A ? 0 : position->view.length - 1];
}

static uint32_t moves_onto_tail(const desc_position *position) {
    desc_pos a = end_of(position, DESC_HEAD_A);
    desc_pos b = end_of(position, DESC_HEAD_B);
    if (position->view.length <= 2 || abs(a.row - b.row) + abs(a.col - b.col) != 1) {
        return 0;
    }
    return 1U << desc_move_of(DESC_HEAD_A, direction_between(a, b)) |
           1U << desc_move_of(DESC_HEAD_B, direction_between(b, a));
}

static ALWAYS_INLINE void find_legal_moves(desc_position *position) {
    ptrdiff_t stride = position->board.stride;
    uint32_t legal = open_directions(position->heads[DESC_HEAD_A], stride) |
                     open_directions(position->heads[DESC_HEAD_B], stride) << 4;
    position->view.body = position->body;
    position->view.legal_moves =
        legal | (position->rules.follow_tail ? moves_onto_tail(position) : 0);
}

static desc_pos *middle_of_track(const desc_position *position) {
    return position->track + (position->track_end - position->track - position->view.length) / 2;
}

/* The track is twice the longest body, so half a body of moves passes between two of these. */
static void move_body_to_middle(desc_position *position) {
    position->body = memmove(middle_of_track(position), position->body,
                             (size_t)position->view.length * sizeof(desc_pos));
}

/* These two write their cell last: a store of a byte makes the compiler read all else again. */
static ALWAYS_INLINE void extend(desc_position *position, int32_t head, int32_t direction) {
    static const desc_pos steps[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    int32_t length = position->view.length;
    if (head == DESC_HEAD_A ? position->body == position->track
                            : position->body + length == position->track_end) {
        move_body_to_middle(position);
    }
    desc_pos from = end_of(position, head);
    desc_pos *to = head == DESC_HEAD_A ? --position->body : position->body + length;
    *to = (desc_pos){from.row + steps[direction].row, from.col + steps[direction].col};
    position->view.length = length + 1;
    position->heads[head] += position->offsets[direction];
    *position->heads[head] = DESC_BODY;
}

static ALWAYS_INLINE void retract(desc_position *position, int32_t head, uint8_t leaves) {
    uint8_t *left = position->heads[head];
    position->body += head == DESC_HEAD_A;
    position->view.length--;
    position->heads[head] = cell_at(position, end_of(position, head));
    *left = leaves;
}

static bool crunches(const desc_position *position, int32_t head, int32_t direction) {
    return position->heads[head][position->offsets[direction]] == DESC_SPAM;
}

static int64_t points_for(const desc_rules *rules, bool crunched, int32_t head, int32_t earlier) {
    return (int64_t)rules->step_points + (earlier == !head ? rules->switch_points : 0) +
           (crunched ? desc_prize(rules) : 0);
}

static ALWAYS_INLINE void play_head(desc_position *position, int32_t head, int32_t direction) {
    desc_view *view = &position->view;
    bool crunched = crunches(position, head, direction);
    view->score += points_for(&position->rules, crunched, head, view->last_head);
    view->last_head = head;
    view->steps++;
    if (crunched) {
        view->spam_left--;
    } else { /* the other end leaves first, because this head may be following it */
        retract(position, !head, DESC_FREE);
    }
    extend(position, head, direction);
    find_legal_moves(position);
}

/* Inlined once for each head, which folds away every test of which end is which. */
static ALWAYS_INLINE void play(desc_position *position, desc_move move) {
    if (move < desc_move_of(DESC_HEAD_B, 0)) {
        play_head(position, DESC_HEAD_A, desc_move_direction(move));
    } else {
        play_head(position, DESC_HEAD_B, desc_move_direction(move));
    }
}

void desc_position_play(desc_position *position, desc_move move) {
    play(position, move);
}

desc_trace desc_position_trace(const desc_position *position, desc_move move) {
    int32_t head = desc_move_head(move);
    if (crunches(position, head, desc_move_direction(move))) {
        return (desc_trace)(move | TRACE_CRUNCHED);
    }
    desc_pos stays = position->body[head == DESC_HEAD_B ? 1 : position->view.length - 2];
    return (desc_trace)(move | direction_between(stays, end_of(position, !head))
                                   << TRACE_LEFT_SHIFT);
}

size_t desc_position_play_letters(desc_position *position, const char *letters, size_t count) {
    size_t played = 0;
    for (; played < count && desc_is_open(&position->view); played++) {
        desc_move move = desc_move_from_letter(letters[played]);
        if (!desc_is_legal(&position->view, move)) {
            break;
        }
        play(position, move);
    }
    return played;
}

void desc_position_undo(desc_position *position, desc_trace trace, int32_t earlier_head) {
    desc_view *view = &position->view;
    int32_t head = desc_move_head(desc_trace_move(trace));
    bool crunched = trace & TRACE_CRUNCHED;
    retract(position, head, crunched ? DESC_SPAM : DESC_FREE);
    if (crunched) {
        view->spam_left++;
    } else {
        extend(position, !head, trace >> TRACE_LEFT_SHIFT);
    }
    view->score -= points_for(&position->rules, crunched, head, earlier_head);
    view->last_head = earlier_head;
    view->steps--;
    find_legal_moves(position);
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
    for (int32_t direction = 0; direction < 4; direction++) {
        desc_pos step = desc_neighbor((desc_pos){0, 0}, direction);
        position->offsets[direction] = step.row * position->board.stride + step.col;
    }
    position->heads[DESC_HEAD_A] = cell_at(position, end_of(position, DESC_HEAD_A));
    position->heads[DESC_HEAD_B] = cell_at(position, end_of(position, DESC_HEAD_B));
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
                      .score = desc_idle_score(rules, spam),
                      .rules = &settled,
                      .cpu_limit_us = INT64_MAX,
                      .memory_limit_bytes = INT64_MAX,
                      .cpu_left_us = whole_limit_left};
    if (!desc_position_copy(position, &view)) {
        return false;
    }
    *cell_at(position, start[0]) = *cell_at(position, start[1]) = DESC_BODY;
    find_legal_moves(position);
    return true;
}

void desc_position_free(desc_position *position) {
    desc_grid_free(&position->board);
    free(position->track);
    position->track = NULL;
}
