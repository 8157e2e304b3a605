/* Reuses one position's plan for the next. This takes a small part of the work of a search, and it
 * keeps a search that was lucky from making the next move look like a mistake. */
#pragma once

#include "core/analysis/values.h"

/* Wherever the value falls, tries the better line from the position after, and so on for as long as
 * that raises a value. Leaves the values settled, and adds its work to `*work`. False if memory
 * runs out. */
bool desc_adapt_lines(desc_values *values, int64_t *work);
