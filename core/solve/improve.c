#include "core/solve/improve.h"

#include <math.h>

#include "core/solve/beam.h"
#include "core/solve/greedy.h"
#include "core/solve/numbers.h"

/* Work is split into this many whole games, while that leaves the beam a useful width. */
enum { GAMES = 8, USEFUL_WIDTH = 64, LEAST_WIDTH = 6, MOST_WIDTH = 20000 };

/* The share of the work that goes into games from the very start. */
static const double OPENING_SHARE = 0.25;

/* With more spam than this to a free cell, the DESC grows long enough to be in its own way. */
static const double CROWDED = 0.17;

/* A leg takes back some moves of the one before, which cared nothing for what would follow. */
enum { BACK_UP = 16, RETRIES = 6, REAL_GAIN = 4, SHUT_OFF = 3 };

enum { WORK_PER_ATTEMPT = 20000, WORK_PER_REPLAYED_MOVE = 30 };

typedef struct improver {
    desc_game *game;
    const desc_view *view;
    desc_random *random;
    desc_budget *budget;
    desc_greedy greedy;
    desc_chart chart;
    int32_t width;
    bool crowded;
} improver;

static int64_t count_open_cells(const desc_view *view) {
    int64_t open = 0;
    for (desc_pos at = {0, 0}; at.row < view->rows; at.row++) {
        for (at.col = 0; at.col < view->cols; at.col++) {
            open += desc_cell(view, at) != DESC_WALL;
        }
    }
    return open;
}

/* A tour of n random points among so many cells takes about the root of their product. */
static int64_t expected_steps(const desc_view *view, int64_t open_cells) {
    int64_t steps = (int64_t)sqrt((double)open_cells * view->spam_left);
    return desc_clamp(view->rules->max_steps - view->steps, 1, steps + 1);
}

static int32_t width_for(int64_t work_per_step, int64_t memory) {
    int64_t in_one_game = work_per_step / DESC_BEAM_WORK;
    int64_t width = DESC_MAX(in_one_game / GAMES, DESC_MIN(in_one_game / 3, USEFUL_WIDTH));
    return (int32_t)desc_clamp(DESC_MIN(width, memory / DESC_BEAM_BYTES), LEAST_WIDTH, MOST_WIDTH);
}

/* Charts, tours and searches from the game as it stands. False if it got stuck. */
static bool play_leg(improver *self, bool wary) {
    desc_style style = desc_style_draw(self->view, wary, self->random);
    desc_chart_draw(&self->chart, self->view, style.yielding, self->budget);
    if (self->chart.spam_count == 0) {
        return self->view->spam_left == 0;
    }
    desc_tour tour;
    desc_tour_terms terms = {.prize = style.tour_prize,
                             .max_length = style.tour_length,
                             .trials = (int32_t)desc_clamp(self->width * (wary ? 6 : 2), 40, 2000)};
    desc_tour_find(&tour, &self->chart, terms, self->random, self->budget);
    desc_beam_terms beam = {&self->chart, &tour, &style, self->width};
    return desc_beam_play(self->game, beam, self->random, self->budget);
}

/* Plays legs until one ends the game or none helps, and leaves the game at its best. */
static void play_legs(improver *self) {
    desc_record legs = desc_record_start(self->game);
    bool wary = self->crowded;
    for (int32_t failures = 0; failures < RETRIES && !desc_budget_is_spent(self->budget);) {
        int32_t spam_before = self->view->spam_left;
        bool finished = play_leg(self, wary);
        bool saw_all = spam_before - self->chart.spam_count <= self->greedy.walled_off + SHUT_OFF;
        int64_t gain = self->view->score - legs.score;
        desc_record_offer(&legs, self->game);
        failures = gain > REAL_GAIN * desc_prize(self->view->rules) ? 0 : failures + 1;
        if (finished && (saw_all || self->view->steps == self->view->rules->max_steps)) {
            break;
        }
        wary = self->crowded || !finished;
        desc_record_replay(&legs, self->game, DESC_MAX(legs.count - (BACK_UP << failures), 0));
        desc_budget_spend(self->budget, 4 * legs.count);
    }
    desc_record_replay(&legs, self->game, legs.count);
    desc_record_free(&legs);
}

/* Starting points are spread evenly over the best game, though the later ones take less work. */
static int64_t starting_point(const desc_record *best, double share_left) {
    double rest = sqrt(DESC_MIN(share_left / (1 - OPENING_SHARE), 1));
    return (int64_t)((double)best->count * (1 - rest));
}

static void search(improver *self, desc_record *best) {
    desc_budget *budget = self->budget;
    double all_work = (double)budget->work;
    while (!desc_budget_is_spent(budget)) {
        int64_t affordable = budget->work / (DESC_BEAM_WORK * self->width * 3 / 2);
        int64_t start = starting_point(best, (double)budget->work / all_work);
        start = DESC_MAX(start, best->count - affordable);
        desc_record_replay(best, self->game, start);
        play_legs(self);
        desc_greedy_play(&self->greedy, self->game, best, budget);
        desc_budget_spend(budget, WORK_PER_ATTEMPT + WORK_PER_REPLAYED_MOVE * best->count);
    }
}

void desc_improve(desc_record *best, desc_game *game, int64_t memory, desc_random *random,
                  desc_budget *budget) {
    const desc_view *view = desc_game_view(game);
    if (desc_is_over(view) || desc_prize(view->rules) <= -view->rules->step_points) {
        return;
    }
    int64_t open_cells = count_open_cells(view);
    int64_t steps = expected_steps(view, open_cells);
    improver self = {.game = game,
                     .view = view,
                     .random = random,
                     .budget = budget,
                     .crowded = view->spam_left > CROWDED * (double)open_cells};
    if (desc_greedy_init(&self.greedy, view, budget)) {
        desc_greedy_play(&self.greedy, game, best, budget);
        desc_game_rewind(game, best->origin);
        self.width = width_for(budget->work / steps, memory / 2);
        /* A chart then takes about as long to draw as to search. */
        int64_t capacity =
            desc_clamp((int64_t)self.width * 30000, 0, DESC_MIN(memory / 4, 1 << 22));
        if (desc_chart_init(&self.chart, view, (size_t)capacity)) {
            search(&self, best);
        }
    }
    desc_chart_free(&self.chart);
    desc_greedy_free(&self.greedy);
    desc_game_rewind(game, best->origin);
}
