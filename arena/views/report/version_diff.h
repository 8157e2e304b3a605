/* What changed between two versions' sources, as the system's `diff -u` gives it. */
#pragma once

#include "arena/contest/versions.h"

bool version_diff_print(store *db, const chosen_version *from, const chosen_version *to,
                        desc_error *error);
