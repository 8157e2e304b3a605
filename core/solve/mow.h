/* The quickest way to play a rich grid well: head A goes to and fro along narrow strips, and
 * takes the spam of each column as it comes. */
#ifndef DESC_SOLVE_MOW_H
#define DESC_SOLVE_MOW_H

#include "core/solve/walker.h"

/* Plays on as far as the budget allows, with no regard for the score. */
void desc_mow(desc_walker *walker);

#endif
