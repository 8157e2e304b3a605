/* Laying out one board or several side by side, each with a title and a panel. */
#pragma once

#include "arena/views/terminal/panel.h"

/* Keep a pane from frame to frame, since it remembers how far it has scrolled. */
typedef struct pane {
    const char *title, *subtitle; /* any bytes; the second may be NULL */
    board cells;
    desc_pos focus;                                         /* the cell to keep in sight */
    void (*write_panel)(const void *context, panel *words); /* is given the board's context */
    viewport sight;
} pane;

/* What the user has asked of the layout. Zeroed, it shows all that fits and follows the focus. */
typedef struct framing {
    bool other_zoom; /* not the one that suits the room */
    bool roaming;    /* scrolled by hand, so the focus is not followed */
    desc_pos scroll; /* in quarters of the viewport; drawing carries it out and zeroes it */
} framing;

/* Draws within `room` at the largest zoom at which all fits, or else scrolls. The boards must be of
 * one size. Any room will do, however small. */
void panes_draw(canvas *page, area room, pane *panes, int count, framing *wishes);

/* The rows and columns that show all of the boards in square cells, with roomy panels. */
area panes_extent(const board *cells, int count);
