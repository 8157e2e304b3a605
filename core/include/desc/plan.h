/* A game played ahead in `start`, and then handed to the arena as far as its best score. So a
 * strategy need not know when to stop: a trip that repays itself later is kept, and whatever comes
 * after the best point is dropped.
 *
 *     static void *start(const desc_view *view) {
 *         desc_plan *plan = desc_plan_create(view);
 *         while (desc_plan_is_open(plan) && desc_plan_play(plan, choose(desc_plan_view(plan)))) {
 *         }
 *         return plan;
 *     }
 *     const desc_strategy desc_plugin = {
 *         ..., .start = start, .move = desc_plan_move, .finish = desc_plan_finish};
 */
#ifndef DESC_PLAN_H
#define DESC_PLAN_H

#include <desc/path.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct desc_plan desc_plan;

/* An empty plan that starts from `view`. If memory runs out it is NULL, which desc_plan_is_open,
 * desc_plan_move and desc_plan_finish take as a plan to stop at once. */
desc_plan *desc_plan_create(const desc_view *view);

/* The position after the moves planned so far. The address lasts as long as the plan. */
const desc_view *desc_plan_view(const desc_plan *plan);

/* A desc_paths that belongs to the plan, and whose searches draw on the plan's allowance. */
desc_paths *desc_plan_paths(desc_plan *plan);

/* Whether planning can go on: the planned game is not over, and some allowance is left. The
 * allowance is a count of work that fits well inside `cpu_limit_us`. It is not a clock, so the same
 * limit always gives the same plan. Once it is spent, searches end early and no move is accepted.
 */
bool desc_plan_is_open(const desc_plan *plan);

/* Draws on the allowance for work of your own, in units of one cell looked at. */
void desc_plan_spend(desc_plan *plan, int64_t cells);

/* Adds a move. False, with nothing changed, if it is illegal or the plan is not open. */
bool desc_plan_play(desc_plan *plan, desc_move move);

/* Adds the moves to a cell that the plan's search has reached, and marks the path and its target
 * unless it is a single step. False if the cell was not reached, or the plan closed on the way. */
bool desc_plan_follow(desc_plan *plan, desc_pos cell);

/* Searches with these options, and follows the path to the nearest spam that leaves the DESC `room`
 * cells to move in, or its own length if that is less. If none of the nearest few does, it takes
 * the one that leaves the most. Writes its own note. False if no spam can be reached. */
bool desc_plan_crunch_with_care(desc_plan *plan, uint32_t options, int32_t room);

/* Calls `advance`, which adds moves and returns false if it has none, until the plan closes or it
 * cannot go on. When the body cuts both heads off from the spam, it backs one up until there is a
 * way. If the DESC is shut in with much spam left, it backtracks: it plays the last few crunches
 * again with more care, and twice as many whenever that gets no further. NULL is allowed. */
void desc_plan_complete(desc_plan *plan, bool (*advance)(desc_plan *plan));

/* Takes back moves, with their notes and marks, until the view's `steps` is this. */
void desc_plan_rewind(desc_plan *plan, int64_t steps);

/* The best score at any point of the plan, which is what handing it out will score. */
int64_t desc_plan_best_score(const desc_plan *plan);

/* For replays. A note, formatted as by printf, shows from the next move planned and clears the
 * marks; marks stay until the next note. A long plan keeps its first few thousand notes. */
void desc_plan_note(desc_plan *plan, const char *format, ...) __attribute__((format(printf, 2, 3)));
void desc_plan_mark(desc_plan *plan, desc_pos cell, int32_t kind);

/* A strategy's `move` and `finish`, when its state is a plan. The first gives the planned move for
 * the view's step, or DESC_STOP from the best point on. The second frees the plan. */
desc_move desc_plan_move(void *plan, const desc_view *view);
void desc_plan_finish(void *plan, const desc_view *view);

#ifdef __cplusplus
}
#endif

#endif
