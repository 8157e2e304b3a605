#include "core/game/position.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"
#include "core/game/move.h"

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

uint32_t desc_moves_onto_tail(const desc_view *view) {
    desc_pos a = desc_head(view, DESC_HEAD_A), b = desc_head(view, DESC_HEAD_B);
    if (view->length <= 2 || abs(a.row - b.row) + abs(a.col - b.col) != 1) {
        return 0;
    }
    return 1U << desc_move_of(DESC_HEAD_A, desc_direction_between(a, b)) |
           1U << desc_move_of(DESC_HEAD_B, desc_direction_between(b, a));
}

/* The track is twice the longest body, so half a body of moves passes between two of these. */
void desc_position_centre(desc_position *position) {
    desc_view *view = &position->view;
    desc_pos *middle = position->track + (position->track_end - position->track - view->length) / 2;
    view->body = memmove(middle, view->body, (size_t)view->length * sizeof(desc_pos));
}

static void find_legal_moves(desc_position *position) {
    desc_view *view = &position->view;
    view->legal_moves =
        desc_open_moves(position->heads[DESC_HEAD_A], position->heads[DESC_HEAD_B], view->stride) |
        (position->rules.follow_tail ? desc_moves_onto_tail(view) : 0);
}

desc_trace desc_position_play(desc_position *position, desc_move move) {
    return desc_play_inline(position, move);
}

DESC_ALWAYS_INLINE bool advance_if_free(desc_position *position, int32_t head, int32_t direction) {
    bool is_free = position->heads[head][position->offsets[direction]] == DESC_FREE;
    if (is_free) {
        desc_advance_end(position, head, direction, &(desc_trace){0});
    }
    return is_free;
}

/* Most moves are into a free cell, which is always legal and cannot clear the grid. So these need
 * no list of legal moves, and are played on a copy that the compiler can keep in registers. */
static size_t play_into_free_cells(desc_position *position, const char *letters, size_t count) {
    desc_position copy = *position;
    size_t played = 0;
    for (; played < count && !desc_is_at_track_end(&copy); played++) {
        desc_move move = desc_move_from_letter(letters[played]);
        int32_t direction = desc_move_direction(move);
        if (move == DESC_STOP || !(desc_move_head(move) == DESC_HEAD_A
                                       ? advance_if_free(&copy, DESC_HEAD_A, direction)
                                       : advance_if_free(&copy, DESC_HEAD_B, direction))) {
            break;
        }
    }
    *position = copy;
    find_legal_moves(position);
    return played;
}

size_t desc_position_play_letters(desc_position *position, const char *letters, size_t count) {
    const desc_view *view = &position->view;
    size_t played = 0;
    while (played < count && desc_is_open(view)) {
        desc_move move = desc_move_from_letter(letters[played]);
        if (!desc_is_legal(view, move)) {
            break;
        }
        desc_position_play(position, move);
        played++;
        if (desc_is_open(view)) {
            size_t allowed = (size_t)(view->rules->max_steps - view->steps);
            played +=
                play_into_free_cells(position, letters + played, DESC_MIN(count - played, allowed));
        }
    }
    return played;
}

static size_t track_length_for(const desc_view *view) {
    return 2 * ((size_t)view->length + (size_t)view->spam_left) + TRACK_SLACK;
}

/* All but the cells, which must be in place. */
static void take_view(desc_position *position, const desc_view *view) {
    desc_view *own = &position->view;
    position->rules = *view->rules;
    *own = *view;
    /* A later arena's structs may be longer than the ones that were copied here. */
    position->rules.size = sizeof(desc_rules);
    own->size = sizeof(desc_view);
    own->stride = position->board.stride;
    own->cells = position->board.cells;
    own->rules = &position->rules;
    own->note = ignore_note;
    own->mark = ignore_mark;
    own->clear_marks = ignore_clear;
    position->heads[DESC_HEAD_A] = desc_position_cell(position, desc_head(view, DESC_HEAD_A));
    position->heads[DESC_HEAD_B] = desc_position_cell(position, desc_head(view, DESC_HEAD_B));
    desc_position_centre(position);
}

bool desc_position_copy(desc_position *position, const desc_view *view) {
    desc_grid cells = {view->rows, view->cols, view->stride, (uint8_t *)view->cells};
    desc_error unused;
    *position = (desc_position){.track = malloc(track_length_for(view) * sizeof(desc_pos)),
                                .offsets = {-(view->cols + 2), 1, view->cols + 2, -1}};
    if (!position->track || !desc_grid_copy(&position->board, &cells, &unused)) {
        desc_position_free(position);
        return false;
    }
    position->track_end = position->track + track_length_for(view);
    take_view(position, view);
    return true;
}

bool desc_position_assign(desc_position *position, const desc_view *view) {
    desc_grid *board = &position->board;
    if (view->rows == board->rows && view->cols == board->cols && view->stride == board->stride &&
        track_length_for(view) <= (size_t)(position->track_end - position->track)) {
        memmove(board->cells, view->cells, (size_t)board->rows * (size_t)board->stride);
        take_view(position, view);
        return true;
    }
    desc_position larger;
    if (!desc_position_copy(&larger, view)) {
        return false;
    }
    desc_position_free(position);
    *position = larger;
    position->view.rules = &position->rules;
    return true;
}

bool desc_position_arrange(desc_position *position, const desc_grid *grid, const desc_rules *rules,
                           const desc_pos *body, int32_t length) {
    desc_rules settled = desc_rules_on(rules, grid);
    int32_t spam = desc_grid_count(grid, DESC_SPAM);
    desc_view view = {.rows = grid->rows,
                      .cols = grid->cols,
                      .stride = grid->stride,
                      .cells = grid->cells,
                      .body = body,
                      .length = length,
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
    for (int32_t i = 0; i < length; i++) {
        *desc_position_cell(position, body[i]) = DESC_BODY;
    }
    find_legal_moves(position);
    return true;
}

bool desc_position_start(desc_position *position, const desc_grid *grid, const desc_rules *rules) {
    static const desc_pos start[] = {{0, 1}, {0, 0}};
    return desc_position_arrange(position, grid, rules, start, 2);
}

void desc_position_free(desc_position *position) {
    desc_grid_free(&position->board);
    free(position->track);
    position->track = NULL;
}
