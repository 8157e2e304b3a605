/* The search behind the bundled `planner` strategy. */
#ifndef DESC_PLANNER_H
#define DESC_PLANNER_H

#include <desc/strategy.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The moves of the best game that it finds from `view`, followed by DESC_STOP. They never score
 * less than stopping at once. The caller frees them with `free`; NULL if memory runs out.
 *
 * The work done grows in step with `effort`, from 1 up, until it would take about a third of the
 * view's CPU limit; so call this once in a match. Within a release, the same position, rules,
 * limits and effort give the same moves, unless the machine is so slow that the CPU limit is nearly
 * spent.
 */
desc_move *desc_planner_moves(const desc_view *view, int32_t effort);

#ifdef __cplusplus
}
#endif

#endif
