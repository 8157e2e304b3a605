/* Self-contained web pages. The C in this folder gathers a page's data, whose shape is given in
 * assets/data.js, and the scripts in assets/ show it. */
#pragma once

#include <stdio.h>

#include "arena/grade/curve.h"
#include "arena/store/results.h"
#include "arena/views/terminal/show.h"

/* A report is kept under this size by leaving out notes and marks, and then replays. */
enum { PAGE_MAX_BYTES = 10 * 1000 * 1000 };

typedef struct page_style {
    /* The page holds nothing of the grids: no names, sizes, cells, groups, scores on them, replays
     * or seed, and none of the messages that could quote them. */
    bool standings_only;
    bool anonymous;       /* the names are pseudonyms, which no command would take */
    const char *group_by; /* NULL, or the grouping to show first */
    anchor_list anchors;  /* every entrant is compared with these, however large the field */
} page_style;

bool page_write_report(FILE *out, store *db, const results *all, const page_style *style,
                       desc_error *error);

/* The player alone, with the whole match however long it is, and its rival if it has one. It opens
 * with the options' delay, and paused if they name a frame. */
void page_write_match(FILE *out, const showing *what, const show_options *options);
