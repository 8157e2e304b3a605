/* A configuration from the command line. */
#pragma once

#include "arena/cli/flags/common_flags.h"
#include "arena/inputs/config/config.h"

extern const flag config_flag, set_flag, repeats_flag, grids_flag;

/* The defaults, overridden by -c, then --set, then --seed, --repeats and -g, as far as the command
 * has those flags. `all` must be freed even after a failure. */
bool config_from_flags(const arguments *given, config *all, desc_error *error);
