#include "core/analysis/adapt.h"

#include <stdlib.h>

#include "core/analysis/itinerary.h"
#include "core/planner/greedy.h"

/* The most for one try, by the cells of the grid. */
enum { WORK_PER_CELL = 2 * DESC_WORK_PER_US, LEAST_WORK = DESC_WORK_PER_MS };

/* A plan that comes to lose more than this has led into a trap. */
enum { FEW_SPAM = 4 };

typedef struct adapter {
    desc_values *values;
    desc_walker walker;
    desc_budget budget;
    int64_t work;
} adapter;

/* With no plan, it goes to the nearest spam, and breaks out where it shuts itself in. */
static void try_plan(adapter *self, const desc_itinerary *plan, bool strict,
                     desc_saved_game *best) {
    const desc_view *view = self->walker.view;
    int64_t allowed = LEAST_WORK + (int64_t)WORK_PER_CELL * view->rows * view->cols;
    self->budget.work = allowed;
    if (plan) {
        desc_itinerary_follow(plan, &self->walker, strict, best);
    } else {
        desc_saved_game greedy = desc_saved_start(self->walker.game);
        desc_greedy_finish(&self->walker, &greedy, 0);
        desc_keep_better(best, greedy);
    }
    self->work += allowed - self->budget.work;
}

/* The move that takes back one that crunched nothing: the other head returns to the cell that it
 * left. `view` is the position before. */
static desc_move reverse_of(const desc_view *view, desc_move move) {
    int32_t other = !desc_move_head(move);
    desc_pos left = desc_head(view, other);
    desc_pos now = view->body[other == DESC_HEAD_A ? 1 : view->length - 2];
    int32_t direction = 0;
    while (!desc_same_cell(desc_neighbor(now, direction), left)) {
        direction++;
    }
    return desc_move_of(other, direction);
}

/* Moves that crunched nothing can be taken back, and the plan then played as it is. The game must
 * stand at `from`, and is left at `to`, where `best` is started. False if memory runs out. */
static bool try_taking_back(adapter *self, const desc_itinerary *plan, int64_t from, int64_t to,
                            desc_saved_game *best) {
    desc_game *game = self->values->game;
    uint8_t *reverses = malloc((size_t)(to - from));
    bool ok = reverses != NULL;
    for (int64_t i = from; ok && i < to; i++) {
        desc_move move = desc_move_from_letter(self->values->played.moves[i]);
        reverses[i - from] = (uint8_t)reverse_of(self->walker.view, move);
        ok = desc_game_play(game, move);
    }
    if (ok) {
        *best = desc_saved_start(game);
        int64_t left = to - from;
        bool crunched = self->values->at[to].spam < self->values->at[from].spam;
        while (!crunched && left > 0 && desc_game_play(game, reverses[left - 1])) {
            left--;
        }
        if (left == 0) {
            try_plan(self, plan, true, best);
        }
        desc_game_rewind(game, to);
    }
    free(reverses);
    return ok;
}

/* The game must stand at `from`. False if memory runs out. */
static bool adapt_line(adapter *self, int64_t from, int64_t to) {
    desc_values *values = self->values;
    const desc_saved_game *line = &values->at[from].line;
    desc_itinerary plan;
    desc_saved_game best;
    bool ok = desc_itinerary_init(&plan, line, values->game) &&
              try_taking_back(self, &plan, from, to, &best);
    if (ok) {
        try_plan(self, &plan, true, &best);
        try_plan(self, &plan, false, &best);
        if (line->score - best.score > FEW_SPAM * desc_prize(self->walker.view->rules)) {
            try_plan(self, NULL, false, &best);
        }
        desc_values_offer(values, best);
    }
    desc_itinerary_free(&plan);
    return ok;
}

static bool adapt_all(adapter *self) {
    desc_values *values = self->values;
    desc_game_rewind(values->game, 0);
    for (int64_t from = 0, to; from < values->moves; from = desc_next_valued(values, from)) {
        desc_valuation *here = &values->at[from];
        to = desc_next_valued(values, from);
        if (here->adapted_to == to || here->line.score <= desc_value_of(values, to)) {
            continue;
        }
        here->adapted_to = to;
        if (!desc_values_seek(values, values->game, from, from) || !adapt_line(self, from, to)) {
            return false;
        }
    }
    return true;
}

bool desc_adapt_lines(desc_values *values, int64_t *work) {
    adapter self = {.values = values};
    desc_values_settle(values);
    bool ok = desc_walker_init(&self.walker, values->game, &self.budget) && adapt_all(&self);
    desc_values_settle(values);
    desc_walker_free(&self.walker);
    *work += self.work;
    return ok;
}
