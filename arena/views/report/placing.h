#pragma once

#include "arena/contest/placing.h"

/* As a table on standard output. */
void placing_print(const placing *found);
