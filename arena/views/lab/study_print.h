/* The study as text or data. */
#ifndef ARENA_VIEWS_LAB_STUDY_PRINT_H
#define ARENA_VIEWS_LAB_STUDY_PRINT_H

#include "arena/lab/study.h"
#include "arena/views/text/table.h"

/* A table or Markdown gives each finding's answer, plot and table; CSV a row for each estimate. */
void study_print(FILE *out, output_format format, const study *found);

#endif
