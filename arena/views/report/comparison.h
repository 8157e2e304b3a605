#pragma once

#include "arena/store/results.h"
#include "arena/views/text/table.h"

/* Says on standard output whether a run's last entrant, B, is better than its first, A. */
bool comparison_print(store *db, const results *all, output_format format, desc_error *error);
