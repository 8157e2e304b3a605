#include "core/planner/improve.h"

#include <math.h>

#include "core/base/numbers.h"
#include "core/game/rules.h"
#include "core/planner/anneal.h"
#include "core/planner/beam.h"
#include "core/planner/greedy.h"
#include "core/planner/longest_path.h"
#include "core/planner/replan.h"
#include "core/planner/tree_game.h"

/* Work is split into this many whole games, while that leaves the beam a useful width. A game
 * that the step limit cuts short depends more on where it goes, so more of those are tried. */
enum { GAMES = 4, SHORT_GAMES = 20 };
enum { USEFUL_WIDTH = 64, LEAST_WIDTH = 6, MOST_WIDTH = 20000 };

/* The share of the work that goes into games from the very start. */
static const double OPENING_SHARE = 0.4;

/* Distances in the table for each unit of width, so that building it costs less than the beam. */
enum { TABLE_PER_WIDTH = 30000, MOST_TABLE = 1 << 22 };

/* Work for each open cell: more than the first does little for a tree, and with less than the
 * second it is better to leave rows out. */
enum { TREE_WORK_PER_CELL = 30000, LEAST_TREE_WORK_PER_CELL = 500, SWEEPS_WORK_PER_CELL = 5000 };

/* The height of a first tree's bands, in mean distances between spam. */
enum { LEAST_BAND = 3, MOST_BAND = 10 };

/* The percentage of the work that goes into trees. The beam does better on a short game, or while
 * it can see the spam round both ends of the body; on a large grid it only tries other endings. */
enum { SMALL = 10, SHARED = 25, LARGE = 85, SHORT_STEPS = 500, SHORT_BODY = 300 };

typedef struct improver {
    desc_replanner replanner;
    desc_walker walker;
    desc_table table;
    desc_saved_game *best;
    const desc_view *view;
    int64_t memory;
} improver;

/* A tour of n random points among so many cells takes about the root of their product. */
static int64_t steps_to_clear(const improver *self) {
    return (int64_t)sqrt((double)self->replanner.open_cells * self->view->spam_left) + 1;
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

/* Ends a game, offers it as the best, and goes back to the start. */
static void finish_greedily(improver *self) {
    desc_greedy_play(&self->walker, self->best, self->replanner.walled_off);
    desc_game_rewind(self->replanner.game, self->best->origin);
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
        finish_greedily(self);
        desc_budget_spend(budget, WORK_PER_RESTART + WORK_PER_REPLAYED_MOVE * self->best->count);
    }
}

/* ---- Trees ---- */

/* The head with more room, or either if they have the same. */
static int32_t choose_leader(improver *self) {
    int32_t room[2];
    for (int32_t head = DESC_HEAD_A; head <= DESC_HEAD_B; head++) {
        desc_walker_settle(&self->walker);
        room[head] = desc_paths_room(self->walker.paths, self->view, desc_from_head(head), 4096);
    }
    return room[0] == room[1] ? (int32_t)desc_random_below(self->replanner.random, 2)
                              : room[1] > room[0];
}

static void play_tree(improver *self, desc_tree *tree, desc_span_terms terms, int64_t work) {
    desc_budget *budget = self->replanner.budget;
    if (!desc_budget_is_spent(budget)) {
        desc_tree_span(tree, self->view, terms, budget);
        desc_tree_anneal(tree, self->view, work, self->replanner.random, budget);
        desc_tree_play(tree, self->replanner.game, budget);
        finish_greedily(self);
    }
}

/* On a regular lattice full of spam a plain sweep is perfect, and annealing would only spoil it. */
static void play_sweeps(improver *self, desc_tree *tree) {
    for (int32_t i = 0; i < 4; i++) {
        play_tree(self, tree, (desc_span_terms){i % 2, i < 2 ? 1 : self->view->rows, self->view->rows}, 0);
    }
}

/* Spends about so much work on one tree or more. */
static void play_trees(improver *self, int64_t work) {
    desc_budget *budget = self->replanner.budget;
    int64_t cells = self->replanner.open_cells, floor = budget->work - work;
    int64_t rows =
        DESC_MIN(work / LEAST_TREE_WORK_PER_CELL / self->view->cols + 1, self->view->rows);
    double spacing = sqrt((double)cells / self->view->spam_left);
    desc_tree tree;
    if (desc_tree_init(&tree, self->view)) {
        if (self->view->spam_left * 2 > cells && work > cells * SWEEPS_WORK_PER_CELL) {
            play_sweeps(self, &tree);
        }
        for (int64_t left = DESC_MAX(work / cells / TREE_WORK_PER_CELL, 1); left > 0; left--) {
            desc_span_terms terms = {choose_leader(self), .rows = (int32_t)rows};
            terms.band = (int32_t)(desc_between(self->replanner.random, LEAST_BAND, MOST_BAND) * spacing);
            play_tree(self, &tree, terms, (budget->work - floor) / left);
        }
    }
    desc_tree_free(&tree);
}

/* ---- The whole search ---- */

static bool fits_one_table(const improver *self, int64_t capacity) {
    int64_t spam = self->view->spam_left, cells = self->replanner.open_cells;
    return spam <= DESC_TABLE_MAX_SPAM && cells < DESC_TABLE_MAX_VERTICES &&
           spam * (cells + 1) <= capacity;
}

static int32_t count_walled_off(desc_walker *walker) {
    desc_paths *paths = desc_walker_search(walker, DESC_CHEAPEST);
    int32_t count = walker->view->spam_left;
    for (desc_pos spam; desc_paths_next_spam(paths, &spam);) {
        count--;
    }
    return count;
}

static void search(improver *self) {
    int64_t full = full_width(self, expected_steps(self));
    bool is_short = expected_steps(self) < steps_to_clear(self) / 2;
    int32_t width = possible_width(self, DESC_MAX(full / (is_short ? SHORT_GAMES : (int)GAMES),
                                                  DESC_MIN(full / 3, USEFUL_WIDTH)));
    int64_t capacity =
        DESC_MIN(DESC_MIN((int64_t)width * TABLE_PER_WIDTH, MOST_TABLE), self->memory / 4);
    bool fits = fits_one_table(self, capacity);
    int64_t percent = fits ? SHARED : LARGE;
    if (expected_steps(self) <= SHORT_STEPS || (fits && self->view->spam_left <= SHORT_BODY)) {
        percent = SMALL;
    }
    play_trees(self, self->replanner.budget->work / 100 * percent);
    desc_lengthen(self->best, self->replanner.game, self->replanner.budget->work * 2 / 3,
                  self->replanner.random, self->replanner.budget);
    self->replanner.width = width;
    self->replanner.walled_off = fits ? count_walled_off(&self->walker) : 0;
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
            finish_greedily(&self);
            budget->work += held;
        }
        search(&self);
    }
    desc_table_free(&self.table);
    desc_walker_free(&self.walker);
}
