#include "core/planner/improve.h"

#include <math.h>

#include "core/base/numbers.h"
#include "core/game/rules.h"
#include "core/planner/beam.h"
#include "core/planner/greedy.h"
#include "core/planner/longest_path.h"
#include "core/planner/replan.h"
#include "core/planner/tree_search.h"
#include "core/planner/weights.h"

/* The work of a round, for each step that a game may take, which gives every beam about the same
 * width. Trees of thick spam are soon found, so there it grows only with the grid's side. A large
 * grid gets no more than fits twice in the default limit, unless it needs more for a fair tree. */
enum {
    ROUND_PER_STEP = 450 * DESC_WORK_PER_US,
    THICK_ROUND_PER_SIDE = 2800 * DESC_WORK_PER_US,
    USUAL_ROUND = 1400 * DESC_WORK_PER_MS,
    LEAST_ROUND_PER_CELL = 3 * DESC_WORK_PER_US
};

/* Work is split into this many whole games, while that leaves the beam a useful width. A game
 * that the step limit cuts short depends more on where it goes, so more of those are tried. */
enum { GAMES = 3, SHORT_GAMES = 20 };
enum { USEFUL_WIDTH = 64, LEAST_WIDTH = 6, MOST_WIDTH = 20000 };

/* The share of the work that goes into games from the very start. */
static const double OPENING_SHARE = 0.4;

/* Distances in the table for each unit of width, so that building it costs less than the beam. */
enum { TABLE_PER_WIDTH = 30000, MOST_TABLE = 1 << 22 };

/* The percentage of the work that goes into trees. A beam along a tour does better while it can see
 * the spam round both ends of the body; after that it only tries other endings. */
enum { LITTLE_SPAM = 4, MUCH_SPAM = 95, FEW_STEPS = 50, LARGE_GRID = 98 };
enum { SHORT_BODY = 300, SHORT_STEPS = 500 };

/* Of what the trees leave, if there is a path to lengthen. */
enum { PATH_PERCENT = 66 };

typedef struct improver {
    desc_replanner replanner;
    desc_walker walker;
    desc_table table;
    desc_saved_game *best;
    const desc_view *view;
    int64_t memory;
} improver;

int64_t desc_usual_round(int64_t cells, int32_t spam) {
    int64_t work = desc_steps_to_clear(spam, cells) * ROUND_PER_STEP;
    if (spam > SHORT_BODY && desc_is_crowded(spam, cells)) {
        work = (int64_t)sqrt((double)cells) * THICK_ROUND_PER_SIDE;
    }
    return DESC_MAX(DESC_MIN(work, USUAL_ROUND), cells * LEAST_ROUND_PER_CELL);
}

static int64_t steps_to_clear(const improver *self) {
    return desc_steps_to_clear(self->view->spam_left, self->replanner.open_cells);
}

static int64_t expected_steps(const improver *self) {
    int64_t steps_left = self->view->rules->max_steps - self->view->steps;
    return DESC_MIN(steps_left, steps_to_clear(self));
}

static int32_t possible_width(const improver *self, int64_t width) {
    width = DESC_MIN(width, self->memory / 2 / DESC_BEAM_BYTES);
    return (int32_t)desc_clamp(width, LEAST_WIDTH, MOST_WIDTH);
}

/* The width at which one game of so many steps would take all the work that is left. */
static int64_t full_width(const improver *self, int64_t steps) {
    return self->replanner.budget->work / WORK_PER_WIDTH / DESC_MAX(steps, 1);
}

/* ---- Better endings ---- */

/* Starting points are spread evenly over the best game, though the later ones take less work. */
static int64_t starting_point(const improver *self, double share_left) {
    double rest = sqrt(DESC_MIN(share_left / (1 - OPENING_SHARE), 1));
    int64_t affordable = full_width(self, self->replanner.width) * 2 / 3;
    return self->best->count - DESC_MIN((int64_t)((double)self->best->count * rest), affordable);
}

static void replay_endings(improver *self) {
    desc_budget *budget = self->replanner.budget;
    desc_game *game = self->replanner.game;
    double all_work = (double)budget->work;
    while (!desc_budget_is_spent(budget)) {
        desc_saved_replay(self->best, game, 0,
                          starting_point(self, (double)budget->work / all_work));
        desc_replan(&self->replanner);
        desc_greedy_finish(&self->walker, self->best, self->replanner.walled_off);
        desc_budget_spend(budget, WORK_PER_RESTART + WORK_PER_REPLAYED_MOVE * self->best->count);
    }
}

/* ---- The whole search ---- */

static bool fits_one_table(const improver *self, int64_t capacity) {
    int64_t spam = self->view->spam_left, cells = self->replanner.open_cells;
    return spam <= DESC_TABLE_MAX_SPAM && cells < DESC_TABLE_MAX_VERTICES &&
           spam * (spam + cells + 1) <= capacity;
}

static int32_t count_walled_off(desc_walker *walker) {
    desc_paths *paths = desc_walker_search(walker, DESC_CHEAPEST);
    int32_t count = walker->view->spam_left;
    for (desc_pos spam; desc_paths_next_spam(paths, &spam);) {
        count--;
    }
    return count;
}

static int32_t beam_width(const improver *self) {
    int64_t full = full_width(self, expected_steps(self));
    int64_t games = expected_steps(self) < steps_to_clear(self) / 2 ? SHORT_GAMES : GAMES;
    return possible_width(self, DESC_MAX(full / games, DESC_MIN(full / 3, USEFUL_WIDTH)));
}

static bool is_short(const improver *self, bool fits) {
    return fits && self->view->spam_left <= SHORT_BODY;
}

static int64_t percent_for_trees(const improver *self, bool fits) {
    const desc_view *view = self->view;
    if (is_short(self, fits)) {
        return LITTLE_SPAM;
    }
    if (view->rules->max_steps - view->steps <= SHORT_STEPS) {
        return FEW_STEPS;
    }
    return fits ? MUCH_SPAM : LARGE_GRID;
}

static void search(improver *self) {
    desc_replanner *replanner = &self->replanner;
    desc_budget *budget = replanner->budget;
    replanner->width = beam_width(self);
    int64_t capacity = DESC_MIN((int64_t)replanner->width * TABLE_PER_WIDTH, MOST_TABLE);
    capacity = DESC_MIN(capacity, self->memory / 4);
    bool fits = fits_one_table(self, capacity);
    replanner->walled_off = fits ? count_walled_off(&self->walker) : 0;
    desc_tree_terms terms = {budget->work / 100 * percent_for_trees(self, fits), self->memory,
                             replanner->open_cells, replanner->walled_off, !is_short(self, fits)};
    desc_search_trees(self->best, &self->walker, terms, replanner->random);
    desc_lengthen(self->best, replanner->game, budget->work / 100 * PATH_PERCENT, replanner->random,
                  budget);
    if (desc_table_init(&self->table, self->view, (size_t)capacity)) {
        replay_endings(self);
    }
}

static int64_t count_open_cells(const desc_view *view) {
    int64_t count = 0;
    for (int32_t cell = 0; cell < view->rows * view->stride; cell++) {
        count += view->cells[cell] != DESC_WALL;
    }
    return count;
}

void desc_improve(desc_saved_game *best, desc_game *game, int64_t memory, desc_random *random,
                  desc_budget *budget) {
    const desc_view *view = desc_game_view(game);
    if (desc_is_over(view) || desc_prize(view->rules) <= -view->rules->step_points) {
        return;
    }
    improver self = {.best = best, .view = view, .memory = memory};
    self.replanner = (desc_replanner){.game = game,
                                      .table = &self.table,
                                      .random = random,
                                      .budget = budget,
                                      .open_cells = count_open_cells(view)};
    if (desc_walker_init(&self.walker, game, budget)) {
        if (best->count == 0) {
            int64_t held = budget->work / 4 * 3; /* a huge grid would take it all */
            budget->work -= held;
            desc_greedy_finish(&self.walker, best, 0);
            budget->work += held;
        }
        search(&self);
    }
    desc_table_free(&self.table);
    desc_walker_free(&self.walker);
}
