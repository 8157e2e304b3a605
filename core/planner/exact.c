/* Breadth first, one step at a time. A game is dropped if its position was reached as soon with as
 * good a score, or if a dual ascent from its body shows that it cannot beat the best. */
#include "core/planner/exact.h"

#include <stdlib.h>

#include "core/base/numbers.h"
#include "core/bound/ascent.h"
#include "core/game/rules.h"
#include "core/planner/lines.h"
#include "core/planner/transpositions.h"

/* A position takes room in the table, which briefly has two copies as it grows, and as a line. */
enum { BYTES_PER_POSITION = 160 };

typedef struct exact {
    desc_game *game;
    const desc_view *view;
    desc_saved_game *best;
    desc_budget *budget;
    int64_t bound;
    desc_transpositions seen;
    desc_lines lines;
    desc_branch *branches;
    int32_t branch_count;
    int64_t branch_bound; /* no game that begins with one of the branches scores more */
} exact;

/* Sets a score that no game through this position beats. False if memory runs out. */
static bool bound_position(exact *self, int64_t *bound) {
    const desc_view *view = self->view;
    desc_grid board = {view->rows, view->cols, view->stride, (uint8_t *)view->cells};
    int64_t prize = desc_prize(view->rules), cost = -(int64_t)view->rules->step_points;
    int64_t crunches = DESC_MIN(view->spam_left, view->rules->max_steps - view->steps);
    *bound = DESC_MIN(view->score + crunches * (prize - cost), self->bound);
    if (*bound <= self->best->score) {
        return true;
    }
    desc_ascent_terms terms = {(int32_t)prize, (int32_t)cost, .search_visits = 0};
    int64_t allowed = 100 * (int64_t)desc_grid_block_size(&board), work = allowed, gain;
    if (!desc_ascend(&board, terms, &work, &gain)) {
        return false;
    }
    desc_budget_spend(self->budget, WORK_PER_ASCENT + WORK_PER_ASCENT_CELL * (allowed - work));
    *bound = DESC_MIN(view->score + gain, *bound);
    return true;
}

/* Judges the position that a branch has just led to. False if memory runs out. */
static bool consider(exact *self, desc_branch branch) {
    bool is_new;
    int64_t bound;
    desc_budget_spend(self->budget,
                      WORK_PER_POSITION + (int64_t)self->view->rows * self->view->cols);
    if (self->view->score > self->best->score && !desc_saved_offer(self->best, self->game, 0)) {
        return false;
    }
    if (desc_is_over(self->view)) {
        return true;
    }
    if (!desc_transpositions_note(&self->seen, self->view, &is_new) ||
        (is_new && !bound_position(self, &bound))) {
        return false;
    }
    if (is_new && bound > self->best->score) {
        self->branches[self->branch_count++] = branch;
        self->branch_bound = DESC_MAX(self->branch_bound, bound);
    }
    return true;
}

static bool branch_out(exact *self, int32_t line) {
    bool going = desc_lines_visit(&self->lines, line) >= 0;
    for (desc_move move = 0; going && move < DESC_MOVE_COUNT; move++) {
        if (desc_is_legal(self->view, move)) {
            going = desc_game_play(self->game, move) && consider(self, (desc_branch){line, move});
            desc_game_rewind(self->game, self->lines.length);
        }
    }
    return going;
}

/* False if work or memory runs out. */
static bool take_step(exact *self) {
    free(self->branches);
    self->branches = malloc((size_t)self->lines.count * DESC_MOST_BRANCHES * sizeof(desc_branch));
    self->branch_count = 0;
    self->branch_bound = INT64_MIN;
    for (int32_t line = 0; line < self->lines.count; line++) {
        if (!self->branches || desc_budget_is_spent(self->budget) || !branch_out(self, line)) {
            return false;
        }
    }
    self->bound = DESC_MAX(self->branch_bound, self->best->score);
    return self->bound == self->best->score ||
           desc_lines_branch(&self->lines, self->branches, self->branch_count);
}

bool desc_search_exactly(desc_saved_game *best, desc_game *game, int64_t *bound, int64_t memory,
                         desc_budget *budget) {
    exact self = {.game = game,
                  .view = desc_game_view(game),
                  .best = best,
                  .budget = budget,
                  .bound = desc_is_over(desc_game_view(game)) ? best->score : *bound,
                  .seen = {.limit = (size_t)DESC_MIN(memory / BYTES_PER_POSITION, 1 << 26)}};
    bool going = desc_lines_init(&self.lines, game);
    while (going && self.bound > best->score) {
        going = take_step(&self);
    }
    desc_lines_free(&self.lines);
    desc_transpositions_free(&self.seen);
    free(self.branches);
    desc_game_rewind(game, best->origin);
    *bound = self.bound;
    return self.bound == best->score || desc_budget_is_spent(budget);
}
