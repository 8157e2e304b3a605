#pragma once

#include "arena/contest/tune/tune.h"
#include "arena/views/text/table.h"

/* Prints the best values, which of them mattered, the check and a line to paste. */
void tuning_print(const contest *games, const tuning_plan *plan, const tuning *found,
                  output_format format);
