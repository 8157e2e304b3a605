/* The flags that draw grids from a seed. */
#pragma once

#include "arena/cli/parser/command.h"
#include "arena/inputs/grids/suite.h"

extern const flag gen_flag, size_flag, gen_count_flag, until_clear_flag;
extern const char *const family_words[];

bool flag_size(const arguments *given, grid_suite *wanted, desc_error *error);

/* What --gen, --size and --count ask for. Without --gen its count is 0. */
bool suite_from_flags(const arguments *given, uint64_t seed, grid_suite *wanted, desc_error *error);
