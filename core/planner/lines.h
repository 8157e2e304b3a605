/* Many games of one length, played in turn on a single desc_game.
 *
 * The lines are front coded: each is stored as the number of moves that it shares with the
 * one before, and the rest. Going from line to line undoes and plays only where they differ, so a
 * search over them copies no grids, and costs the same on a grid of any size. */
#pragma once

#include <stddef.h>

#include <desc/game.h>

typedef struct desc_line {
    int32_t shared;
    uint32_t rest; /* where its other moves begin in `moves` */
} desc_line;

typedef struct desc_lines {
    desc_game *game;
    int32_t count, length;
    desc_line *items;
    uint8_t *moves;
} desc_lines;

/* A line with one more move. */
typedef struct desc_branch {
    int32_t line;
    desc_move move;
} desc_branch;

/* Of one line: each head has three ways to go at most. */
enum { DESC_MOST_BRANCHES = 6 };

/* One line: the game as it stands. False if memory runs out; free `lines` either way. */
bool desc_lines_init(desc_lines *lines, desc_game *game);
void desc_lines_free(desc_lines *lines);

/* Brings the game to a line. All must be visited, in order, with the game left as it was found in
 * between. Returns the number of moves played, or -1 if memory runs out. */
int32_t desc_lines_visit(const desc_lines *lines, int32_t line);

/* Replaces the lines, once visited, with these branches, which are in the order of their lines.
 * False if there are none or memory runs out. */
bool desc_lines_branch(desc_lines *lines, const desc_branch *branches, int32_t count);
