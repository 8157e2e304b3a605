/* What every report of a run says if the machine may be to blame for some of its results. */
#pragma once

#include <jansson.h>

#include "arena/store/results.h"
#include "arena/views/text/table.h"

/* For one such match. */
#define MATCH_NOTICE "the machine may be to blame, and running again will replay it"

/* For the caller to free, or NULL if there is nothing to say. The cause can tell of the grids. */
char *notice_text(const results *all, bool with_cause);
/* The same, as a JSON string. */
json_t *notice_json(const results *all, bool with_cause);

/* As a remark in a table or Markdown; beside JSON or CSV, on standard error. */
void notice_print(FILE *out, output_format format, const results *all, bool with_cause);

/* What a report with these options leaves out, as a static sentence. NULL if that is nothing. */
const char *notice_of_withholding(bool anonymous, bool standings_only);
