/* The part of <desc/path.h> that only the project itself needs. */
#pragma once

#include <desc/path.h>

/* Takes one from `*allowance` for each search and each cell reached, and cuts searches short once
 * it is used up. The counter is borrowed. */
void desc_paths_charge_to(desc_paths *paths, int64_t *allowance);
