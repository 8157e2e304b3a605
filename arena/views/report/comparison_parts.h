/* What the text and the data forms of a comparison share. */
#pragma once

#include "arena/views/report/comparison.h"
#include "arena/views/report/hints.h"

void comparison_print_csv(const head_to_head *pair);

static inline char *regression_command(const store *db, const head_to_head *pair,
                                       const regression *of) {
    match_place place = {pair->all->run, pair->b, of->grid, of->repeat};
    return hint_replay(db, pair->all, &place, pair->all->entrants[pair->a].name);
}
