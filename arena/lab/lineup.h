/* The searches that are run side by side on one puzzle. */
#pragma once

#include "core/search/search.h"

/* By DESC_SEARCH_DFS and so on, then "all" and NULL. */
extern const char *const algorithm_names[];

typedef struct lineup {
    int count;
    int32_t algorithms[DESC_SEARCH_ALGORITHMS];
    desc_search *searches[DESC_SEARCH_ALGORITHMS]; /* NULL before lineup_equip */
} lineup;

/* Adds to a lineup, which starts zeroed, the algorithms in a list such as "bfs,astar" or "all".
 * One that is there already is not added again. */
bool lineup_add(lineup *runners, const char *names, desc_error *error);
bool lineup_has(const lineup *runners, int32_t algorithm);

/* Makes a search for each. `turn_cost` is one that desc_search_set_turn_cost takes. */
void lineup_equip(lineup *runners, const desc_grid *grid, double turn_cost);
void lineup_free(lineup *runners);

static inline const char *lineup_name(const lineup *runners, int index) {
    return algorithm_names[runners->algorithms[index]];
}
