/* Two strategies compared, as text or as data. */
#pragma once

#include <jansson.h>

#include "arena/views/report/verdict.h"

/* On standard output, in any format. `db` is named in the commands that replay the regressions.
 * `next` is NULL for a pair from a stored run. */
void comparison_print(store *db, const head_to_head *pair, const follow_up *next,
                      output_format format);

/* A line on standard error. */
void comparison_print_interim(const comparison *so_far, ranking measure);

/* What comparison_print gives as JSON, for the caller to release. */
json_t *comparison_json(const store *db, const head_to_head *pair);
