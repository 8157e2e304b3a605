#include "arena/contest/hunt/tester.h"

#include <math.h>
#include <sys/param.h>

#include <desc/path.h>

#include "arena/contest/hunt/variation.h"
#include "core/bound/bound.h"
#include "core/game/position.h"

enum { STRATEGY, RIVAL };
enum { MAX_COMPARED_SIDE = 32 };

example example_of(desc_grid grid, double least_loss) {
    return (example){.grid = grid, .least_loss = least_loss};
}

example example_copy(const example *original) {
    example copy = *original;
    copy.grid = grid_duplicate(&original->grid);
    copy.result = result_copy(&original->result);
    return copy;
}

void example_free(example *each) {
    desc_grid_free(&each->grid);
    result_free(&each->result);
    *each = (example){0};
}

bool example_is_simpler(const example *one, const example *other) {
    int32_t more_cells = cell_count(&one->grid) - cell_count(&other->grid);
    if (more_cells) {
        return more_cells < 0;
    }
    int32_t more_free =
        desc_grid_count(&one->grid, DESC_FREE) - desc_grid_count(&other->grid, DESC_FREE);
    return more_free ? more_free > 0 : one->result.steps < other->result.steps;
}

void tester_begin(tester *self, const char *unit, int64_t matches) {
    progress_clear(&self->bar);
    self->bar = progress_start(unit, matches);
    self->played_before_bar = self->played;
}

bool tester_is_late(const tester *self) {
    return self->deadline_us && clock_now_us() >= self->deadline_us;
}

/* ---- Cutting matches off ---- */

static int size_class(const desc_grid *grid) {
    return ilogb(cell_count(grid));
}

/* Generous enough that the noise of a busy machine does not decide what is cut off. */
static match_limits cutoff_for(const pace *past, const desc_grid *grid, match_limits limits) {
    enum { LEAST_US = 25 * US_PER_MS, US_A_CELL = 20, MARGIN = 8, ASLEEP_US = 50 * US_PER_MS };
    int64_t slowest = 0;
    for (int i = 0; i <= size_class(grid) + 1; i++) {
        slowest = MAX(slowest, past->slowest_us[i]);
    }
    int64_t us = LEAST_US + (int64_t)US_A_CELL * cell_count(grid) + MARGIN * slowest;
    if (us < limits.cpu_us) {
        limits.wall_us = MIN(limits_wall_us(&limits), 2 * us + ASLEEP_US);
        limits.cpu_us = us;
    }
    return limits;
}

/* Once a match has really run out of time, those that are cut off are taken to be like it. One that
 * was filling its memory may be another fault, and gets a few more chances. */
static bool is_worth_full_time(const pace *past, const match_result *cut) {
    enum { CHANCES = 3, GROWING_BYTES = 12 << 20 };
    return past->timeouts < (cut->peak_bytes > GROWING_BYTES ? CHANCES : 1);
}

/* A loop in `finish` leaves the outcome as it was. */
static bool ran_out_of_time(const match_result *result, const match_limits *limits) {
    return result->outcome == DESC_TIMEOUT ||
           (*result->warning &&
            (result->by_chance || result->cpu_us + US_PER_MS >= limits->cpu_us));
}

/* One entrant's match on an example. */
typedef struct attempt {
    example *on;
    match_result result;
    bool is_cut_off;
} attempt;

static bool play_attempts(tester *self, int who, attempt *attempts, size_t count, bool in_full,
                          desc_error *error) {
    const match_limits *limits = &self->games->config.settings.limits;
    pace *past = &self->paces[who];
    grid_set grids = {0};
    order *orders = allocate(count, sizeof *orders);
    match_limits *cutoffs = allocate(count, sizeof *cutoffs);
    match_result *results = allocate(count, sizeof *results);
    for (size_t i = 0; i < count; i++) {
        grid_set_add(&grids, "hunt", grid_duplicate(&attempts[i].on->grid));
        cutoffs[i] = in_full ? *limits : cutoff_for(past, &attempts[i].on->grid, *limits);
    }
    for (size_t i = 0; i < count; i++) {
        orders[i] = (order){&self->games->entrants.items[who], .grid = &grids.items[i],
                            .cutoff = &cutoffs[i]};
    }
    int64_t done = MIN(self->played - self->played_before_bar, self->bar.total - (int64_t)count);
    bool ok = dispatcher_play(&self->games->dispatcher,
                              &(batch){PLAY_UNSTORED, count, orders, .results = results,
                                       .bar = &self->bar, .done_before = MAX(done, 0)},
                              error);
    for (size_t i = 0; i < count; i++) {
        attempt *each = &attempts[i];
        result_free(&each->result);
        each->result = results[i];
        bool is_late = ok && ran_out_of_time(&results[i], &cutoffs[i]);
        each->is_cut_off = is_late && cutoffs[i].cpu_us < limits->cpu_us;
        past->timeouts += is_late && !each->is_cut_off;
        if (!is_late && results[i].outcome != DESC_MEMORY) {
            int64_t *slowest = &past->slowest_us[size_class(&each->on->grid)];
            *slowest = MAX(*slowest, results[i].cpu_us);
        }
    }
    free(results);
    free(cutoffs);
    free(orders);
    grid_set_free(&grids);
    return ok;
}

/* A match that was cut off is played again, as long as it may only have been slow. */
static bool play_slice(tester *self, int who, attempt *attempts, size_t count, bool in_full,
                       desc_error *error) {
    enum { QUICK_US = 20 * US_PER_MS };
    pace *past = &self->paces[who];
    int64_t started = clock_now_us();
    bool ok = play_attempts(self, who, attempts, count, in_full, error);
    self->played += (int64_t)count;
    for (attempt *each = attempts; ok && each < attempts + count; each++) {
        if (each->is_cut_off && is_worth_full_time(past, &each->result) && !tester_is_late(self)) {
            ok = play_attempts(self, who, each, 1, true, error);
        }
    }
    past->is_quick = clock_now_us() - started < QUICK_US * (int64_t)count;
    return ok;
}

/* A slow entrant plays a few at a time, so that its cutoffs keep up and the deadline is noticed. */
static bool play_entrant(tester *self, int who, attempt *attempts, size_t count, bool in_full,
                         desc_error *error) {
    size_t few = 2 * (size_t)self->games->dispatcher.options.jobs;
    bool ok = true;
    for (size_t done = 0; ok && done < count && (in_full || !tester_is_late(self));) {
        size_t slice = self->paces[who].is_quick ? count - done : MIN(few, count - done);
        ok = play_slice(self, who, attempts + done, slice, in_full, error);
        done += slice;
    }
    return ok;
}

/* ---- Losses ---- */

static double loss_against(const example *each, int64_t rival_score, const desc_rules *rules) {
    int64_t lost = rival_score - MAX(each->result.score, each->idle);
    return lost > 0 ? (double)lost / (double)(each->bound - each->idle + desc_prize(rules)) : 0;
}

static bool may_show_loss(example *each, const desc_rules *rules) {
    if (isinf(each->least_loss) || desc_outcome_is_fault(each->result.outcome) ||
        MAX(each->grid.rows, each->grid.cols) > MAX_COMPARED_SIDE ||
        !desc_bound(&each->grid, rules, &each->bound)) {
        return false;
    }
    each->idle = desc_idle_score(rules, desc_grid_count(&each->grid, DESC_SPAM));
    double most = loss_against(each, each->bound, rules);
    return most > 0 && most >= each->least_loss;
}

static bool ends_with_no_spam_in_reach(const example *each, const desc_rules *rules) {
    desc_position end;
    desc_rules exact = desc_rules_on(rules, &each->grid);
    if (!desc_position_start(&end, &each->grid, &exact)) {
        out_of_memory();
    }
    desc_position_play_letters(&end, each->result.moves, (size_t)each->result.steps);
    desc_paths *paths = must(desc_paths_create(&end.view));
    desc_paths_start(paths, &end.view, DESC_FROM_BOTH);
    bool none = !desc_paths_next_spam(paths, &(desc_pos){0});
    desc_paths_free(paths);
    desc_position_free(&end);
    return none;
}

static void compare_with_rival(example *each, const match_result *rival, const desc_rules *rules) {
    each->rival_score = rival->score;
    each->loss =
        desc_outcome_is_fault(rival->outcome) ? 0 : loss_against(each, rival->score, rules);
    each->is_shut_in = each->loss > 0 && rival->crunched > each->result.crunched &&
                       ends_with_no_spam_in_reach(each, rules);
}

static bool play_both(tester *self, example *examples, size_t count, bool in_full,
                      desc_error *error) {
    const desc_rules *rules = &self->games->config.settings.rules.game;
    attempt *attempts = allocate(count, sizeof *attempts);
    for (size_t i = 0; i < count; i++) {
        attempts[i].on = &examples[i];
    }
    bool ok = play_entrant(self, STRATEGY, attempts, count, in_full, error);
    size_t compared = 0;
    for (size_t i = 0; i < count; i++) {
        examples[i].result = attempts[i].result;
        examples[i].is_cut_off = attempts[i].is_cut_off;
        if (!examples[i].result.moves) {
            examples[i].result = (match_result){DESC_STOPPED, .refused_move = DESC_STOP};
            result_fill_blanks(&examples[i].result);
        } else if (ok && may_show_loss(&examples[i], rules)) {
            attempts[compared++] = (attempt){.on = &examples[i]};
        }
    }
    ok = ok && play_entrant(self, RIVAL, attempts, compared, in_full, error);
    for (attempt *each = attempts; each < attempts + compared; each++) {
        if (ok && each->result.moves) {
            compare_with_rival(each->on, &each->result, rules);
        }
        result_free(&each->result);
    }
    free(attempts);
    return ok;
}

bool tester_play(tester *self, example *examples, size_t count, desc_error *error) {
    return play_both(self, examples, count, false, error);
}

bool tester_play_in_full(tester *self, example *examples, size_t count, desc_error *error) {
    return play_both(self, examples, count, true, error);
}
