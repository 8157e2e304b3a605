/* The search of a hunt, over drawn and mutated grids. */
#pragma once

#include "arena/contest/hunt/catalogue.h"

/* Plays at most that many matches, the rival's included, beginning with the contest's grids. Enters
 * each fault and the largest loss in `found`, even if it fails. */
bool explore(tester *tests, int64_t matches, catalogue *found, desc_error *error);
