/* The marks sheet, for the organiser. */
#pragma once

#include "arena/grade/grades.h"
#include "arena/views/text/table.h"

/* A row for each entrant, and then the notes; beside JSON and CSV those go to standard error. */
void sheet_print(FILE *out, output_format format, const grades *sheet);

/* The notes alone: the scale, who made the same moves, who has no row, and last the rows to review.
 */
void sheet_print_notes(FILE *out, output_format format, const grades *sheet);
