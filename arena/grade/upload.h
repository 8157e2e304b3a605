/* Putting a run's marks into a gradebook. */
#pragma once

#include "arena/grade/gradebook.h"
#include "arena/grade/grades.h"

/* Before grades_decide: finds each entrant's row, and gives the sheet a row for every other student
 * of the gradebook. The sheet then points into `book`. */
void gradebook_match(const gradebook *book, grades *sheet);

/* After it: fills in the marks, and counts them. It fails if a submission has no row, if a review
 * is not settled, or if the marks do not fit the column's points. */
bool gradebook_fill(gradebook *book, const grades *sheet, size_t *filled, desc_error *error);
