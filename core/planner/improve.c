#include "core/planner/improve.h"

#include <math.h>

#include "core/base/numbers.h"
#include "core/game/rules.h"
#include "core/planner/beam.h"
#include "core/planner/greedy.h"
#include "core/planner/replan.h"
#include "core/planner/sweep.h"

/* Work is split into this many whole games, while that leaves the beam a useful width. A game
 * that the step limit cuts short depends more on where it goes, so more of those are tried. */
enum { GAMES = 8, SHORT_GAMES = 40 };
enum { USEFUL_WIDTH = 64, LEAST_WIDTH = 6, MOST_WIDTH = 20000 };

/* The share of the work that goes into games from the very start. */
static const double OPENING_SHARE = 0.4;

/* Distances on a chart for each unit of width, so that drawing it takes less than searching it. */
enum { CHART_PER_WIDTH = 30000, MOST_CHART = 1 << 22 };

/* A tile's height is so many times the mean distance between spam. The lower it is, the less room
 * the DESC has to shut itself in, but the longer its tours. */
enum { TILE_HEIGHT = 9, SPAM_PER_TILE = 200, LEAST_TILE = 12, MOST_TILE = 90 };

/* A tile is given this part of its share of the work, which leaves enough for second tries. */
enum { TILE_PERCENT = 40 };

/* A game of no more steps stays near the start, on a grid of any size. */
enum { LOCAL_STEPS = 500 };

enum { WORK_PER_GAME = 20000, WORK_PER_REPLAYED_MOVE = 30 };

typedef struct improver {
    desc_legs legs;
    desc_walker walker;
    desc_chart chart;
    desc_record *best;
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
    return self->legs.budget->work / DESC_BEAM_WORK / DESC_MAX(steps, 1);
}

/* Ends a game, offers it as the best, and goes back to the start. */
static void finish_greedily(improver *self) {
    desc_greedy_play(&self->walker, self->best, self->legs.walled_off);
    desc_game_rewind(self->legs.game, self->best->origin);
}

/* ---- Better endings ---- */

/* Starting points are spread evenly over the best game, though the later ones take less work. */
static int64_t starting_point(const improver *self, double share_left) {
    double rest = sqrt(DESC_MIN(share_left / (1 - OPENING_SHARE), 1));
    int64_t affordable = full_width(self, self->legs.width) * 2 / 3;
    return self->best->count - DESC_MIN((int64_t)((double)self->best->count * rest), affordable);
}

static void replay_endings(improver *self) {
    desc_budget *budget = self->legs.budget;
    desc_game *game = self->legs.game;
    double all_work = (double)budget->work;
    while (!desc_budget_is_spent(budget)) {
        desc_record_replay(self->best, game, 0,
                           starting_point(self, (double)budget->work / all_work));
        desc_record ending = desc_record_start(game);
        desc_legs_play(&self->legs, &ending, self->grid, NULL);
        desc_record_free(&ending);
        finish_greedily(self);
        desc_budget_spend(budget, WORK_PER_GAME + WORK_PER_REPLAYED_MOVE * self->best->count);
    }
}

/* ---- A grid too large for one chart ---- */

static desc_tiles choose_tiles(const improver *self) {
    const desc_view *view = self->view;
    double cells_per_spam = (double)view->rows * view->cols / view->spam_left;
    double cells = DESC_MIN(SPAM_PER_TILE * cells_per_spam,
                            sqrt((double)self->chart.capacity / 3 * cells_per_spam));
    int64_t rows = desc_clamp((int64_t)(TILE_HEIGHT * sqrt(cells_per_spam)), 1, MOST_TILE);
    int64_t cols = desc_clamp((int64_t)cells / rows, LEAST_TILE, MOST_TILE);
    return desc_tiles_of(view, (int32_t)rows, (int32_t)cols);
}

static void sweep_tiles(improver *self) {
    desc_legs legs = self->legs;
    desc_tiles tiles = choose_tiles(self);
    int32_t count = desc_tile_count(&tiles);
    int64_t steps = expected_steps(self);
    desc_record played = desc_record_start(legs.game);
    for (int32_t i = 0; i < count && !desc_is_over(self->view); i++) {
        desc_area tile = desc_tile(&tiles, i), next = desc_tile(&tiles, DESC_MIN(i + 1, count - 1));
        legs.width = possible_width(self, full_width(self, steps * (count - i) / count) *
                                              TILE_PERCENT / 100);
        if (!desc_budget_is_spent(legs.budget) &&
            desc_area_count(tile, self->view, DESC_SPAM) > 0) {
            desc_legs_play(&legs, &played, tile, i + 1 < count ? &next : NULL);
        }
    }
    desc_record_free(&played);
    finish_greedily(self);
}

/* ---- The whole search ---- */

static bool fits_one_chart(const improver *self) {
    int64_t spam = self->view->spam_left;
    return spam <= DESC_CHART_MAX_SPAM && self->open_cells < DESC_CHART_MAX_PLACES &&
           (size_t)(spam * (self->open_cells + 1)) <= self->chart.capacity;
}

static int32_t count_walled_off(desc_walker *walker) {
    desc_paths *paths = desc_walker_search(walker, DESC_FROM_BOTH);
    int32_t count = walker->view->spam_left;
    for (desc_pos spam; desc_paths_next_spam(paths, &spam);) {
        count--;
    }
    return count;
}

/* Games to fall back on if the work runs out. */
static void play_quickly(improver *self) {
    desc_mow(&self->walker);
    finish_greedily(self);
    finish_greedily(self);
}

static void search(improver *self) {
    int64_t full = full_width(self, expected_steps(self));
    int64_t games = expected_steps(self) < steps_to_clear(self) / 2 ? SHORT_GAMES : GAMES;
    int32_t width = possible_width(self, DESC_MAX(full / games, DESC_MIN(full / 3, USEFUL_WIDTH)));
    int64_t capacity = DESC_MIN((int64_t)width * CHART_PER_WIDTH, MOST_CHART);
    self->legs.width = width;
    if (!desc_chart_init(&self->chart, self->view, (size_t)DESC_MIN(capacity, self->memory / 4))) {
        return;
    }
    if (fits_one_chart(self)) {
        self->legs.walled_off = count_walled_off(&self->walker);
    } else if (expected_steps(self) > LOCAL_STEPS && full >= 2 * LEAST_WIDTH) {
        sweep_tiles(self);
    }
    replay_endings(self);
}

void desc_improve(desc_record *best, desc_game *game, int64_t memory, desc_random *random,
                  desc_budget *budget) {
    const desc_view *view = desc_game_view(game);
    if (desc_is_over(view) || desc_prize(view->rules) <= -view->rules->step_points) {
        return;
    }
    improver self = {
        .best = best, .view = view, .grid.end = {view->rows, view->cols}, .memory = memory};
    self.legs = (desc_legs){.game = game, .chart = &self.chart, .random = random, .budget = budget};
    self.open_cells = view->rows * view->cols - desc_area_count(self.grid, view, DESC_WALL);
    if (desc_walker_init(&self.walker, game, budget)) {
        play_quickly(&self);
        search(&self);
    }
    desc_chart_free(&self.chart);
    desc_walker_free(&self.walker);
}
