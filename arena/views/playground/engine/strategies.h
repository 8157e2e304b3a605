#pragma once

#include "arena/match/order.h"

/* A match on the chosen level, with the seed that the arena would give it. It has no plugin. */
match_order chosen_order(const double *params, int64_t repeat);
