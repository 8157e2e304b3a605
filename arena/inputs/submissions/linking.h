/* The units that a strategy needs, found from their symbols as a linker finds an archive's. */
#pragma once

#include "arena/inputs/submissions/inventory.h"

/* Adds their names, from the strategy's place and in the inventory's order, with its own. A test
 * program or a file among the tests may replace a function of the C library, so those are taken
 * only `with_tests`. False if two units would do equally well. */
bool linking_find_units(const inventory *all, item *strategy, bool with_tests, string_list *names,
                        desc_error *error);
