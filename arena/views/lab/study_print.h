/* The study as text or data. */
#pragma once

#include "arena/lab/study.h"
#include "arena/views/text/table.h"

/* A table or Markdown gives each finding's answer, plot and table; CSV a row for each estimate. */
void study_print(FILE *out, output_format format, const study *found);
