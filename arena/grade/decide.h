/* From the scale's marks to each student's: the [student] sections, penalties and reviews. */
#pragma once

#include "arena/grade/grades.h"

/* Sets each row's mark and review. It adds a row for a partner who handed in nothing, and takes out
 * the excluded and those who have neither work nor a mark. A section that fits no one, or several,
 * is a failure. The rows point into `decisions`. */
bool grades_decide(grades *sheet, const decision_list *decisions, double late_penalty,
                   desc_error *error);

/* How many reviews are not settled. */
size_t grades_to_review(const grades *sheet);
