#include "core/planner/improve.h"

#include <math.h>

#include "core/base/numbers.h"
#include "core/game/rules.h"
#include "core/planner/beam.h"
#include "core/planner/quick_games.h"
#include "core/planner/replan.h"

/* Work is split into this many whole games, while that leaves the beam a useful width. A game
 * that the step limit cuts short depends more on where it goes, so more of those are tried. */
enum { GAMES = 8, SHORT_GAMES = 40 };
enum { USEFUL_WIDTH = 64, LEAST_WIDTH = 6, MOST_WIDTH = 20000 };

/* The share of the work that goes into games from the very start. */
static const double OPENING_SHARE = 0.4;

/* Distances in the table for each unit of width, so that building it costs less than the beam. */
enum { TABLE_PER_WIDTH = 30000, MOST_TABLE = 1 << 22 };

/* A tile's height is so many times the mean distance between spam. The lower it is, the less room
 * the DESC has to shut itself in, but the longer its tours. */
enum { TILE_HEIGHT = 9, SPAM_PER_TILE = 200, LEAST_TILE = 12, MOST_TILE = 90 };

/* A tile is given this part of its share of the work, which leaves enough for second tries. */
enum { TILE_PERCENT = 40 };

/* A game of no more steps stays near the start, on a grid of any size. */
enum { LOCAL_STEPS = 500 };

typedef struct improver {
    desc_replanner replanner;
    desc_walker walker;
    desc_table table;
    desc_saved_game *best;
    const desc_view *view;
    desc_area grid;
    int64_t open_cells, memory;
} improver;

/* A tour of n random points among so many cells takes about the root of their product. */
static int64_t steps_to_clear(const improver *self) {
    return (int64_t)sqrt((double)self->open_cells * self->view->spam_left) + 1;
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
        desc_saved_game ending = desc_saved_start(game);
        desc_replan(&self->replanner, &ending, self->grid, NULL);
        desc_saved_free(&ending);
        finish_greedily(self);
        desc_budget_spend(budget, WORK_PER_RESTART + WORK_PER_REPLAYED_MOVE * self->best->count);
    }
}

/* ---- A grid too large for one distance table ---- */

static desc_tiles choose_tiles(const improver *self) {
    const desc_view *view = self->view;
    double cells_per_spam = (double)view->rows * view->cols / view->spam_left;
    double cells = DESC_MIN(SPAM_PER_TILE * cells_per_spam,
                            sqrt((double)self->table.capacity / 3 * cells_per_spam));
    int64_t rows = desc_clamp((int64_t)(TILE_HEIGHT * sqrt(cells_per_spam)), 1, MOST_TILE);
    int64_t cols = desc_clamp((int64_t)cells / rows, LEAST_TILE, MOST_TILE);
    return desc_tiles_of(view, (int32_t)rows, (int32_t)cols);
}

static void clear_tiles(improver *self) {
    desc_replanner replanner = self->replanner;
    desc_tiles tiles = choose_tiles(self);
    int32_t count = tiles.down * tiles.across;
    int64_t steps = expected_steps(self);
    desc_saved_game played = desc_saved_start(replanner.game);
    for (int32_t i = 0; i < count && !desc_is_over(self->view); i++) {
        desc_area tile = desc_tile(&tiles, i), next = desc_tile(&tiles, DESC_MIN(i + 1, count - 1));
        replanner.width = possible_width(self, full_width(self, steps * (count - i) / count) *
                                                   TILE_PERCENT / 100);
        if (!desc_budget_is_spent(replanner.budget) &&
            desc_area_count(tile, self->view, DESC_SPAM) > 0) {
            desc_replan(&replanner, &played, tile, i + 1 < count ? &next : NULL);
        }
    }
    desc_saved_free(&played);
    finish_greedily(self);
}

/* ---- The whole search ---- */

static bool fits_one_table(const improver *self) {
    int64_t spam = self->view->spam_left;
    return spam <= DESC_TABLE_MAX_SPAM && self->open_cells < DESC_TABLE_MAX_VERTICES &&
           (size_t)(spam * (self->open_cells + 1)) <= self->table.capacity;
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
    int64_t games = expected_steps(self) < steps_to_clear(self) / 2 ? SHORT_GAMES : GAMES;
    int32_t width = possible_width(self, DESC_MAX(full / games, DESC_MIN(full / 3, USEFUL_WIDTH)));
    int64_t capacity = DESC_MIN((int64_t)width * TABLE_PER_WIDTH, MOST_TABLE);
    self->replanner.width = width;
    if (!desc_table_init(&self->table, self->view, (size_t)DESC_MIN(capacity, self->memory / 4))) {
        return;
    }
    if (fits_one_table(self)) {
        self->replanner.walled_off = count_walled_off(&self->walker);
    } else if (expected_steps(self) > LOCAL_STEPS && full >= 2 * LEAST_WIDTH) {
        clear_tiles(self);
    }
    replay_endings(self);
}

void desc_improve(desc_saved_game *best, desc_game *game, int64_t memory, desc_random *random,
                  desc_budget *budget) {
    const desc_view *view = desc_game_view(game);
    if (desc_is_over(view) || desc_prize(view->rules) <= -view->rules->step_points) {
        return;
    }
    improver self = {
        .best = best, .view = view, .grid.end = {view->rows, view->cols}, .memory = memory};
    self.replanner =
        (desc_replanner){.game = game, .table = &self.table, .random = random, .budget = budget};
    self.open_cells = view->rows * view->cols - desc_area_count(self.grid, view, DESC_WALL);
    if (desc_walker_init(&self.walker, game, budget)) {
        /* Two games to fall back on if the work runs out: a sweep, and a wholly greedy one. */
        desc_sweep(&self.walker);
        finish_greedily(&self);
        finish_greedily(&self);
        search(&self);
    }
    desc_table_free(&self.table);
    desc_walker_free(&self.walker);
}
