#include "arena/contest/tune/trials.h"

#include <math.h>
#include <sys/param.h>

#include "arena/base/clock.h"
#include "core/bound/bound.h"

/* Orders in a batch: few enough to hold their grids and results, or to look at the clock often. */
enum { BATCH_ROUNDS = 64, TIMED_BATCH_US = 250000 };

/* The search aims to end early, since some candidates are slower than the last. */
static const double USABLE_TIME = 0.9;

point trials_params(const entrant *player, const ranges *tuned, const point *values) {
    point params;
    for (size_t i = 0; i < MAX_PARAMS; i++) {
        params.at[i] = player->params[i];
    }
    for (size_t j = 0; j < tuned->count; j++) {
        params.at[tuned->params[j]] = values->at[j];
    }
    return params;
}

/* A fault is worse than any game that gains, by as much as a game can gain. So it counts against a
 * candidate whatever `on_fault` says, even one that would do better not to move. */
static double score_of(const settings *under, const named_grid *grid, const match_result *result) {
    int32_t spam = desc_grid_count(&grid->grid, DESC_SPAM);
    int64_t idle = desc_idle_score(&under->rules.game, spam);
    bool by_share = under->rank_by == RANK_BY_SHARE;
    bool faulted = desc_outcome_is_fault(result->outcome);
    double score = (double)(faulted ? MIN(result->score, idle) : result->score);
    double penalty = by_share ? 1 : 1 + fabs((double)(desc_prize(&under->rules.game) * spam));
    return (by_share ? desc_unfloored_share(score, idle, grid->bound) : score) -
           (faulted ? penalty : 0);
}

/* One call of the objective. Its matches are numbered by round, then by candidate. */
typedef struct request {
    const point *values;
    point *params;
    size_t count;
    double *scores;
} request;

/* Drawn grids are numbered from past the last that any other command can draw from this seed. Their
 * bounds only weigh them, and full ones would cost more than a quick strategy's matches. */
static bool draw_grids(trials *self, int64_t first, int64_t last, grid_set *drawn) {
    contest *games = self->games;
    const settings *under = &games->config.settings;
    for (int64_t round = first; round <= last; round++) {
        /* Mixed families come in turn. Skipping one now and then keeps the same few from always
         * deciding who is dropped. */
        int64_t index = MAX_GRIDS + round + round / DESC_FAMILY_COUNT;
        if (!suite_draw(&games->drawn, index, drawn, self->error)) {
            return false;
        }
        named_grid *grid = &drawn->items[drawn->count - 1];
        if (under->rank_by == RANK_BY_SHARE &&
            !desc_bound_quickly(&grid->grid, &under->rules.game, &grid->bound) &&
            !contest_find_bounds(games, grid, 1, self->error)) {
            return false;
        }
    }
    return true;
}

static void note_pace(trials *self, const batch *played, int64_t wall_us) {
    double cpu_us = 0; /* a reused match takes no time, but tells how long the next may take */
    for (size_t i = 0; i < played->count; i++) {
        cpu_us += (double)played->results[i].cpu_us;
    }
    int jobs = self->games->dispatcher.options.jobs;
    double busy = fmin((double)played->count, jobs);
    double pace = fmax((double)wall_us * busy, cpu_us) / jobs / (double)played->count;
    self->us_per_match = self->us_per_match ? (self->us_per_match + pace) / 2 : pace;
}

static void note_fault(trial_faults *faults, const order *played, const match_result *result,
                       const point *values) {
    if (desc_outcome_is_fault(result->outcome) && faults->count++ == 0) {
        faults->outcome = result->outcome;
        faults->values = *values;
        faults->repeat = played->repeat;
        grid_set_add_copy(&faults->grid, played->grid);
    }
}

static bool play_batch(trials *self, const request *asked, size_t first, size_t count) {
    contest *games = self->games;
    int64_t began_us = clock_now_us();
    int64_t first_round = self->next_round + (int64_t)(first / asked->count);
    int64_t last_round = self->next_round + (int64_t)((first + count - 1) / asked->count);
    int64_t known = (int64_t)self->training.count;
    grid_set drawn = {0};
    order *orders = allocate(count, sizeof *orders);
    match_result *results = allocate(count, sizeof *results);
    bool ok = known > 0 || draw_grids(self, first_round, last_round, &drawn);
    for (size_t i = 0; ok && i < count; i++) {
        int64_t round = self->next_round + (int64_t)((first + i) / asked->count);
        orders[i] = (order){.entrant = games->entrants.items,
                            .params = asked->params[(first + i) % asked->count].at,
                            .grid = known ? &self->training.items[round % known]
                                          : &drawn.items[round - first_round],
                            .repeat = known ? round / known % MAX_REPEATS : 0};
    }
    self->bar.total = MAX(self->goal.budget, self->goal.spent + (int64_t)count);
    batch matches = {self->mode,
                     count,
                     orders,
                     .results = results,
                     .bar = &self->bar,
                     .done_before = self->goal.spent};
    ok = ok && dispatcher_play(&games->dispatcher, &matches, self->error) &&
         dispatcher_save(&games->dispatcher, self->error);
    note_pace(self, &matches, clock_now_us() - began_us);
    for (size_t i = 0; i < count; i++) {
        if (ok) {
            asked->scores[first + i] =
                score_of(&games->config.settings, orders[i].grid, &results[i]);
            note_fault(&self->faults, &orders[i], &results[i],
                       &asked->values[(first + i) % asked->count]);
        }
        result_free(&results[i]);
    }
    self->goal.spent += (int64_t)count;
    free(results);
    free(orders);
    grid_set_free(&drawn);
    return ok;
}

static size_t batch_size(const trials *self, const request *asked) {
    size_t jobs = (size_t)self->games->dispatcher.options.jobs;
    size_t most = MAX(BATCH_ROUNDS * asked->count, 8 * jobs);
    return self->deadline_us
               ? MIN(most, MAX((size_t)(TIMED_BATCH_US / (self->us_per_match + 1)), 2 * jobs))
               : most;
}

static bool has_time(trials *self) {
    double left_us = (double)(self->deadline_us - clock_now_us());
    if (self->deadline_us) {
        double more = fmax(left_us, 0) * USABLE_TIME / (self->us_per_match + 1);
        self->goal.budget = MIN(self->max_matches, self->goal.spent + (int64_t)more);
    }
    return !self->deadline_us || left_us > 0;
}

static bool measure(objective *goal, const point *values, size_t count, size_t rounds,
                    double *scores) {
    trials *self = goal->context;
    request asked = {values, allocate(count, sizeof *asked.params), count, scores};
    for (size_t i = 0; i < count; i++) {
        asked.params[i] = trials_params(self->games->entrants.items, self->tuned, &values[i]);
    }
    size_t done = 0;
    for (bool going = !self->failed; going && done < count * rounds;) {
        size_t size = MIN(batch_size(self, &asked), count * rounds - done);
        self->failed = !play_batch(self, &asked, done, size);
        done += size;
        going = has_time(self) && !self->failed;
    }
    self->next_round += (int64_t)rounds;
    free(asked.params);
    return !self->failed && done == count * rounds;
}

void trials_start(trials *self) {
    self->goal = (objective){measure, self, .budget = self->max_matches};
    self->bar = progress_start("matches", self->max_matches);
    if (self->deadline_us) {
        point start = {0};
        for (size_t j = 0; j < self->tuned->count; j++) {
            start.at[j] = self->tuned->axes[j].start;
        }
        measure(&self->goal, &start, 1, 1, &(double){0});
    }
}
