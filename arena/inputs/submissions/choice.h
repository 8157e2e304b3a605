/* Which file of a submission is the strategy. docs/submissions.md has the rules. */
#pragma once

#include "arena/inputs/submissions/inventory.h"

/* Whether the file's name is `entry`, with or without its ending and in any letter case. */
bool name_is_entry(const char *path, const char *entry);

/* Sets `*strategy`, or else leaves it NULL and gives `all` a refusal. It surveys the sources and
 * opens the archives as far as it must. False means that the arena failed. */
bool choose_strategy(inventory *all, const submission_build *how, item **strategy,
                     desc_error *error);
