/* A strategy's versions, with their trend. */
#pragma once

#include "arena/contest/versions.h"
#include "arena/views/text/table.h"

/* On standard output: every version, or only the one that is chosen. */
bool version_list_print(store *db, const chosen_version *of, output_format format,
                        desc_error *error);
