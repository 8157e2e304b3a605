/* Finding out what each source is. A unit is compiled alone, and its object file tells; of a script
 * the interpreter is asked. False means that the arena failed. */
#pragma once

#include "arena/intake/submissions/inventory.h"

bool survey(inventory *all, const submission_build *how, desc_error *error);

/* For a source that is entered by itself. Free `found` in either case. */
bool survey_file(const char *path, const submission_build *how, item *found, desc_error *error);
