/* Two strategies compared, as text or as data. */
#pragma once

#include <jansson.h>

#include "arena/contest/stats/head_to_head.h"
#include "arena/views/text/table.h"

/* On standard output, in any format. `db` is named in the commands that replay the regressions. */
void comparison_print(const store *db, const head_to_head *pair, output_format format);

/* A line on standard error. */
void comparison_print_interim(const comparison *so_far, ranking measure);

/* What comparison_print gives as JSON, for the caller to release. */
json_t *comparison_json(const store *db, const head_to_head *pair);
