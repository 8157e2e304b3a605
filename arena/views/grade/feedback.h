/* What a student is told. It holds nothing of the grids or of other entrants, but for a partner,
 * and no text from a match, since a strategy can put the grid into that. */
#pragma once

#include <stdio.h>

#include "arena/grade/grades.h"

/* Plain text, for the caller to free. The place and the pseudonym mean something only `in_class`.
 */
char *feedback_text(const grades *sheet, const grade *row, bool in_class);

/* Gradescope's results.json. Fails unless the run has exactly one entrant that is neither bundled
 * nor named by the scale. */
bool gradescope_print(FILE *out, const grades *sheet, desc_error *error);
