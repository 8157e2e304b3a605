/* Drawing a grid of cells, whatever they stand for, and scrolling over one that does not fit.
 *
 * A cell is two columns wide if the whole grid then fits. Otherwise it is half a character,
 * which fits a 40x40 grid and its panel in 80x24, or in ASCII one character. */
#pragma once

#include <desc/strategy.h>

#include "arena/views/terminal/canvas.h"

/* How one cell looks. */
typedef struct tile {
    /* One or two columns each, for a rich canvas and for any other. NULL draws the links alone. */
    const char *symbol, *ascii;
    style look;
    ink dot;        /* the colour of the whole cell, where it is only half a character */
    uint32_t links; /* bit d draws a line towards the neighbour in direction d; set both ends */
} tile;

typedef enum zoom {
    ZOOM_SQUARE, /* two columns to a cell */
    ZOOM_SMALL,  /* one column: half a row on a rich canvas, or else a whole one */
} zoom;

typedef struct board {
    int32_t rows, cols;
    tile (*tile_at)(const void *context, desc_pos cell);
    const void *context;
} board;

/* The part of a board that is in sight. Zeroed, it starts at the top left. */
typedef struct viewport {
    desc_pos corner;
    int32_t rows, cols;
} viewport;

/* The rows and columns of the canvas that all of the board would take. */
area board_extent(const canvas *page, const board *cells, zoom scale);

/* Sizes the viewport for drawing in `place`. */
void viewport_fit(viewport *sight, const canvas *page, const board *cells, zoom scale, area place);

/* Both keep it on the board. Following moves it only once `focus` comes near its edge. */
void viewport_follow(viewport *sight, const board *cells, desc_pos focus);
void viewport_shift(viewport *sight, const board *cells, desc_pos by);

/* Draws the cells in sight, from the top left of `place` on. */
void board_draw(canvas *page, area place, const board *cells, zoom scale, const viewport *sight);

/* One cell at the top left of `place`, as for a legend. */
void tile_draw(canvas *page, area place, tile cell, zoom scale);
