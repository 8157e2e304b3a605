/* Making a finding's grid as small and as plain as will still show it. */
#pragma once

#include "arena/contest/hunt/catalogue.h"

/* Other faults that turn up on the way are entered in `found`. After a failure `target` is as far
 * as it got. */
bool shrink(tester *tests, catalogue *found, finding *target, desc_error *error);
