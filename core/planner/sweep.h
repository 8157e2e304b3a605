/* The quickest way to play a rich grid well: head A goes to and fro along narrow strips, and
 * takes the spam of each column as it comes. */
#ifndef DESC_PLANNER_SWEEP_H
#define DESC_PLANNER_SWEEP_H

#include "core/planner/walker.h"

/* Plays on as far as the budget allows, with no regard for the score. */
void desc_mow(desc_walker *walker);

#endif
