/* Finds a game's mistakes, the largest first. It works in batches of searches, which the caller may
 * run in any order or all at once; the answer is the same.
 *
 *     desc_analyser *analyser = desc_analyser_create(played, (desc_budget){0}, error);
 *     for (size_t count; (count = desc_analyser_next_batch(analyser)) > 0;) {
 *         for (size_t i = 0; i < count; i++) {
 *             desc_analyser_search(analyser, i);
 *         }
 *     }
 *     desc_analyser_conclude(analyser, &analysis, error);
 *     desc_analyser_free(analyser);
 *
 *     analyser    chooses the positions to search from, and how much work each gets
 *     finish      one search: the exact one, and the planner's
 *     guided      the planner's beam search, along the plan of a known line (itinerary)
 *     values      keeps the best line found from each position
 *     adapt       tries each new line from the positions after it
 *     mistakes    lists the falls in value, in words
 */
#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/values.h"
#include "core/planner/budget.h"

typedef struct desc_analyser desc_analyser;

/* With no work in the budget, it does as much as a few `planner` matches on the grid. With some, it
 * plans for that much, and goes on until time is up. Either way it ends once all is proved.
 * `is_time_up` is called from every search. NULL if the game is too large or memory runs out. */
desc_analyser *desc_analyser_create(desc_played played, desc_budget budget, desc_error *error);
/* NULL is allowed. */
void desc_analyser_free(desc_analyser *analyser);

/* Takes in the last batch, and returns how many searches the next has: 0 at the end. */
size_t desc_analyser_next_batch(desc_analyser *analyser);

/* Runs one of them. Once time is up they may be left out. */
void desc_analyser_search(desc_analyser *analyser, size_t index);

/* How much of the planned work is done, from 0 to 100. */
int32_t desc_analyser_percent(const desc_analyser *analyser);

/* What the batches taken in have found. Free `analysis` even after a failure. */
bool desc_analyser_conclude(const desc_analyser *analyser, desc_analysis *analysis,
                            desc_error *error);
