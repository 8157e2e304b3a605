/* Which entrants play alike, in a way that no strategy that everyone was given does. */
#pragma once

#include "arena/grade/grades.h"

/* Sets each row's `same_moves_as`: those whose first repeat has the same moves on most grids,
 * unless on most of those grids a bundled strategy, the template or a strategy in `provided` makes
 * them too. These are played as far as that takes, and nothing is stored. `provided` may be NULL.
 */
bool same_moves_find(store *db, grades *sheet, const char *provided, desc_error *error);
