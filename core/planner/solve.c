#include "core/planner/solve.h"

#include <stdlib.h>

#include "core/base/numbers.h"
#include "core/bound/bound.h"
#include "core/game/game.h"
#include "core/planner/exact.h"
#include "core/planner/greedy.h"
#include "core/planner/improve.h"

/* Each round has this many times the work of the one before, so little is lost by starting anew. */
enum { FIRST_BUDGET_PER_CELL = 30 * DESC_WORK_PER_US, GROWTH = 3 };

/* Each step that a game may waste multiplies the positions to search, so a proof is tried only when
 * the best game is within so many steps of the bound, or the grid is small. */
enum { PROVABLE_WASTE = 12, SMALL_GRID = 150, LARGE_GRID = 64 * 64 };

typedef struct solver {
    desc_game *game;
    desc_saved_game best;
    desc_random random;
    int64_t cells, memory;
    desc_budget *budget;
    desc_solution *solution;
} solver;

static bool is_worth_proving(const solver *self) {
    const desc_rules *rules = desc_game_view(self->game)->rules;
    int64_t step = -(int64_t)rules->step_points - rules->switch_points;
    bool is_near = self->solution->bound - self->best.score <= PROVABLE_WASTE * step ||
                   rules->max_steps <= PROVABLE_WASTE;
    return !self->solution->lacked_memory &&
           (self->cells <= SMALL_GRID || (is_near && self->cells <= LARGE_GRID));
}

static void play_round(solver *self, int64_t work) {
    desc_solution *solution = self->solution;
    desc_budget part = desc_budget_part(self->budget, work);
    desc_improve(&self->best, self->game, self->memory, &self->random, &part);
    if (is_worth_proving(self)) {
        part = desc_budget_part(self->budget, GROWTH * work);
        solution->lacked_memory =
            !desc_search_exactly(&self->best, self->game, &solution->bound, self->memory, &part);
    }
}

/* Where the grid is too large for a tighter bound, each spam takes at least its own step. */
static int64_t bound_of(const desc_grid *grid, const desc_view *start) {
    int64_t bound;
    if (desc_bound(grid, start->rules, &bound)) {
        return bound;
    }
    int64_t gain = DESC_MAX(desc_prize(start->rules) + start->rules->step_points, 0);
    return start->score + gain * DESC_MIN(start->spam_left, start->rules->max_steps);
}

/* The game of the `bfs` strategy. It is charged to no budget, so that the answer is never worse.
 * False if memory runs out. */
static bool play_nearest_first(solver *self) {
    desc_budget unlimited = {.work = INT64_MAX};
    desc_walker walker;
    bool ok = desc_walker_init(&walker, self->game, &unlimited);
    if (ok) {
        desc_crunch_all(&walker, DESC_FROM_BOTH);
        desc_saved_offer(&self->best, self->game, 0);
        ok = self->best.score == walker.view->score;
        desc_game_rewind(self->game, 0);
    }
    desc_walker_free(&walker);
    return ok;
}

static char *letters_of(const desc_saved_game *saved) {
    char *letters = calloc((size_t)saved->count + 1, 1);
    for (int64_t i = 0; letters && i < saved->count; i++) {
        letters[i] = desc_move_letter(saved->moves[i]);
    }
    return letters;
}

bool desc_solve(const desc_grid *grid, const desc_rules *rules, int64_t memory, desc_budget *budget,
                desc_solution *solution, desc_error *error) {
    desc_game *game = desc_game_start(grid, rules);
    if (!game) {
        return desc_fail_memory(error);
    }
    *solution = (desc_solution){.bound = bound_of(grid, desc_game_view(game))};
    solver self = {.game = game,
                   .best = desc_saved_start(game),
                   .random = desc_random_seeded(0),
                   .cells = (int64_t)grid->rows * grid->cols,
                   .memory = memory,
                   .budget = budget,
                   .solution = solution};
    bool ok = play_nearest_first(&self);
    for (int64_t work = FIRST_BUDGET_PER_CELL * self.cells;
         ok && self.best.score < solution->bound && !desc_budget_is_spent(budget);
         work = DESC_MIN(work, INT64_MAX / GROWTH / GROWTH) * GROWTH) {
        play_round(&self, work);
    }
    solution->score = self.best.score;
    solution->moves = ok ? letters_of(&self.best) : NULL;
    desc_saved_free(&self.best);
    desc_game_free(game);
    return solution->moves || desc_fail_memory(error);
}
