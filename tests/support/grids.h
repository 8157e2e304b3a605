/* Grids for tests. Each is the caller's to free. */
#pragma once

#include <desc/random.h>

#include "core/game/rules.h"

/* From the text of a grid file, as in grid_of("..*\n.#."). */
desc_grid grid_of(const char *text);

/* Each cell but the start cells is a wall or spam with the given chance. */
desc_grid random_grid(desc_random *random, int32_t rows, int32_t cols, double walls, double spam);

/* Small point values, zeros among them, with or without tail following. */
desc_rules random_rules(desc_random *random);
