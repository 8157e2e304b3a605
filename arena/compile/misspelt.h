/* Includes that found their file on the author's machine, but do not as they are written: in other
 * letter case, with a backslash, or through a folder that only the author's build knows of. */
#pragma once

#include "arena/compile/snapshot.h"

/* For a name that `unit` asks for in vain. If one file of the submission, or else of the provided
 * folder, fits it better than all others, that is added, with a stub under the name that includes
 * it. False is a rejection. */
bool misspelt_add(snapshot *sources, const char *unit, const char *name, desc_error *error);
