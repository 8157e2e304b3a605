#ifndef ARENA_REPORT_COMPARISON_H
#define ARENA_REPORT_COMPARISON_H

#include "arena/output/table.h"
#include "arena/store/results.h"

/* Says on standard output whether a run's last entrant, B, is better than its first, A. */
bool comparison_print(store *db, const results *all, output_format format, desc_error *error);

#endif
