/* A game in progress. The match process, the referee, replays and look-ahead all play through it.
 */
#pragma once

#include "core/game/outcome.h"

/* The view points into the struct, so a position stays where it was set up. */
typedef struct desc_position {
    desc_view view; /* always up to date; its callbacks do nothing until a host replaces them */
    desc_rules rules;
    desc_grid board; /* the view's cells */
    /* The view's body is a window of `track` that slides as the DESC moves, so that strategies can
     * read it as a plain array. It is moved back to the middle when it meets an end. */
    desc_pos *track, *track_end;
    uint8_t *heads[2];    /* their cells of the board */
    ptrdiff_t offsets[4]; /* from a cell to its neighbours */
} desc_position;

/* What taking a move back needs to know of it. */
typedef struct desc_trace {
    uint8_t move;
    uint8_t legal_before;
    int8_t head_before; /* the view's last_head */
    uint8_t left; /* the direction from the other end to the cell that it left, or DESC_CRUNCHED */
} desc_trace;
enum { DESC_CRUNCHED = 4 };

/* These three fail only for lack of memory, and leave nothing to free when they do. */
bool desc_position_start(desc_position *position, const desc_grid *grid, const desc_rules *rules);
/* Starts with this body, from head A to head B, which must be a path of free cells. */
bool desc_position_arrange(desc_position *position, const desc_grid *grid, const desc_rules *rules,
                           const desc_pos *body, int32_t length);
bool desc_position_copy(desc_position *position, const desc_view *view);
/* The same, into a position that is set up; its memory is reused if that is enough. A failure
 * leaves it as it was. */
bool desc_position_assign(desc_position *position, const desc_view *view);
void desc_position_free(desc_position *position);

/* Makes a move, which must be legal. Amortised O(1). */
desc_trace desc_position_play(desc_position *position, desc_move move);

/* Plays written moves until one is illegal or no move, or the game is over. Returns how many. */
size_t desc_position_play_letters(desc_position *position, const char *letters, size_t count);
