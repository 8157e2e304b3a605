/* The words that go with a board. They wrap at the panel's width, and stop at its foot. */
#pragma once

#include "arena/views/terminal/board.h"

/* A panel of at least PANEL_ROWS is roomy, and gives each field a line of its own. */
enum { PANEL_ROWS = 12, PANEL_COLS = 32 };

typedef struct panel {
    canvas *page;
    area place;
    zoom scale;   /* of the board, so that the legend matches it */
    int row, col; /* where the next word goes, within `place` */
} panel;

static inline bool panel_is_roomy(const panel *words) {
    return words->place.rows >= PANEL_ROWS;
}

/* A faint label and its value. */
void panel_field(panel *words, const char *label, style look, const char *format, ...)
    DESC_PRINTF(4, 5);

/* Running text, after what is already on the line. Any bytes will do. */
void panel_text(panel *words, style look, const char *format, ...) DESC_PRINTF(3, 4);

/* Safe lines as they are, broken at the panel's width, after a faint label. If they do not all fit,
 * the last row says how many more there are. */
void panel_lines(panel *words, const char *label, const char *text);

/* Ends the line if anything is on it. A gap also leaves a line empty, if the panel is roomy. */
void panel_end_line(panel *words);
void panel_gap(panel *words);

typedef struct legend_entry {
    tile sample;
    const char *meaning;
} legend_entry;

/* At the foot of a roomy panel, if what was written leaves the room. */
void panel_legend(panel *words, const legend_entry *entries, int count);
