#pragma once

#include "arena/contest/tune/tune.h"
#include "arena/views/report/verdict.h"

/* Prints the best values, which of them mattered, the check and a line to paste. */
void tuning_print(const contest *games, const tuning_plan *plan, const tuning *found,
                  const follow_up *next, output_format format);
