/* Self-contained web pages. */
#ifndef ARENA_WEB_PAGE_H
#define ARENA_WEB_PAGE_H

#include <stdio.h>

#include "arena/store/results.h"

/* With `standings_only` the page holds nothing of the grids: no names, cells, replays or details.
 */
__attribute__((weak)) bool page_write_report(FILE *out, store *db, const results *all,
                                             bool standings_only, desc_error *error);

__attribute__((weak)) void page_write_match(FILE *out, const replay *match);

#endif
