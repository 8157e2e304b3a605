/* Self-contained web pages. The C in this folder gathers a page's data, whose shape is given in
 * assets/data.js, and the scripts in assets/ show it. */
#pragma once

#include <stdio.h>

#include "arena/store/results.h"

/* A report is kept under this size by leaving out notes and marks, and then replays. */
enum { PAGE_MAX_BYTES = 10 * 1000 * 1000 };

/* With `standings_only` the page holds nothing of the grids: no names, sizes, cells, scores on
 * them, replays or seed, and none of the messages that could quote them. */
bool page_write_report(FILE *out, store *db, const results *all, bool standings_only,
                       desc_error *error);

/* The player alone, with the whole match however long it is. */
void page_write_match(FILE *out, const replay *match);
