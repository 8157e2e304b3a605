/* The flags that draw grids from a seed.
 *
 * -g and --gen each take the place of both `gen` and `grids` in the configuration, while --size
 * and --count change only their own key. An operand that ends in .grid is one more -g, and so is
 * any grid or folder of grids right after one, so that a shell's wildcard works. */
#pragma once

#include "arena/cli/parser/command.h"
#include "arena/inputs/grids/suite.h"

extern const flag gen_flag, size_flag, gen_count_flag, until_clear_flag;
extern const char *const family_words[];

bool flag_size(const arguments *given, grid_suite *wanted, desc_error *error);

/* What --gen, --size and --count ask for, or else the configuration. With no family its count is 0.
 */
bool suite_from_flags(const arguments *given, const config *all, grid_suite *wanted,
                      desc_error *error);
