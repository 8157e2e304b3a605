/* How a search looks on the player's board, and the panel beside it. */
#pragma once

#include "arena/lab/puzzle.h"
#include "arena/views/terminal/panes.h"

typedef struct search_view {
    const puzzle *task;
    desc_search *search;
    int32_t last_step;
    int64_t walked;   /* -1 while it would cost too much to keep up to date */
    bool *is_on_path; /* by row and column of the board, for the path that is found in the end */
    int32_t board_cols;
} search_view;

/* Borrows `task` and `search`, and runs the search to its end. Fills in all of `shown` but its
 * titles; it points into the view, which must stay where it is. */
void search_view_init(search_view *view, pane *shown, const puzzle *task, desc_search *search);
void search_view_free(search_view *view);

/* Goes to the moment after that many steps, or the last, and puts the pane's focus there. */
void search_view_seek(search_view *view, pane *shown, int64_t step);
