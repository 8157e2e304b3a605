/* Finding the units that a strategy needs from their symbols, as a linker finds an archive's. */
#pragma once

#include "arena/intake/submissions/inventory.h"

/* Adds to `linked`, which starts with the strategy, what it needs of the surveyed units in one
 * place of `from`. A test program or a file among the tests may replace a function of the C
 * library, so those are taken only `with_tests`. False if two units would do equally well. */
bool linking_add_units(const inventory *from, size_t place, bool with_tests, item_set *linked,
                       desc_error *error);

/* The local names of those of them that are in `from`, in its order. */
string_list linking_names(const inventory *from, const item_set *linked);
