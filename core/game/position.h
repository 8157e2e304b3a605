/* A game in progress, and the only code that moves the DESC. The match process, the referee,
 * replays and look-ahead all play through it. */
#pragma once

#include "core/game/outcome.h"

/* The view points into the struct, so a position stays where it was set up. */
typedef struct desc_position {
    desc_view view; /* always up to date; its callbacks do nothing until a host replaces them */
    desc_rules rules;
    desc_grid board; /* the view's cells */
    /* The body is a window of `track` that slides as the DESC moves, so that strategies can read it
     * as a plain array. It is moved back to the middle when it meets an end. */
    desc_pos *track, *track_end, *body;
    uint8_t *heads[2];  /* their cells of the board */
    int32_t offsets[4]; /* from a cell to its neighbours */
} desc_position;

/* What undoing a move needs to know of it. */
typedef uint8_t desc_trace;

/* These two fail only for lack of memory, and leave nothing to free when they do. */
bool desc_position_start(desc_position *position, const desc_grid *grid, const desc_rules *rules);
bool desc_position_copy(desc_position *position, const desc_view *view);
void desc_position_free(desc_position *position);

/* Makes a move, which must be legal. Amortised O(1). */
void desc_position_play(desc_position *position, desc_move move);

/* Taken before the move is made. */
desc_trace desc_position_trace(const desc_position *position, desc_move move);

/* Plays written moves until one is illegal or no move, or the game is over. Returns how many. */
size_t desc_position_play_letters(desc_position *position, const char *letters, size_t count);

/* Takes back the last move. `earlier_head` made the move before it, or is -1. */
void desc_position_undo(desc_position *position, desc_trace trace, int32_t earlier_head);

static inline desc_move desc_trace_move(desc_trace trace) {
    return trace % DESC_MOVE_COUNT;
}
