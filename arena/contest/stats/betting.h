/* Whether paired differences have a mean of zero, by a test that assumes only that they are a
 * random sample within known limits. It may be repeated as they arrive. */
#pragma once

#include "arena/contest/stats/paired.h"

/* No difference, whether in the sample or not, is larger than `limit` either way. The interval is
 * within those limits too. */
comparison compare_by_betting(const double *differences, size_t count, double limit);

/* About how many such differences, these included, that test takes to reach a verdict. They are
 * scaled to a limit of 1. It is a round number above `count`, or 0 if that would exceed `most`. */
size_t pairs_for_verdict(const double *differences, size_t count, size_t most);
