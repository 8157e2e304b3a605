/* The start of the game gets a planner match, and 15 more positions, evenly spread, a short
 * search each. Where the value falls most between two searches, the position halfway is searched
 * next. The largest mistakes are tested by searching after the move along the better game's
 * order of spam, each time harder. On a small grid, or with little spam left, the exact search
 * is tried first. Work is counted, not timed. */
#include "core/analysis/analyser.h"

#include <stdlib.h>
#include <string.h>

#include "core/analysis/adapt.h"
#include "core/analysis/finish.h"
#include "core/analysis/mistakes.h"
#include "core/base/numbers.h"
#include "core/bound/bound.h"
#include "core/game/match.h"
#include "core/planner/greedy.h"
#include "core/planner/improve.h"

/* Where the work is fixed, the batches after the first are smaller, so that there are more of them
 * to learn from. */
enum { BATCH = 16, LATER_BATCH = 8 };

/* The work is measured out in matches: what `planner` does on the grid, within these limits. Nobody
 * minds a second's wait, unless there is too little spam to need it. */
enum { LEAST_MATCH = 250 * DESC_WORK_PER_MS, LEAST_MATCH_PER_SPAM = 15 * DESC_WORK_PER_MS };
enum { MOST_MATCH = 1800 * DESC_WORK_PER_MS };
static const double USUAL_MATCHES = 5.5;

/* From the start of the game, a search is this part of a match, or the second if it goes along a
 * known line. A later position gets less, as it has less spam, and one that has been searched gets
 * more. */
enum { SEARCHES_PER_MATCH = 8, GUIDED_PER_MATCH = 30 };
enum { LEAST_WORK = DESC_WORK_PER_MS, MOST_DOUBLINGS = 5 };

/* Of the tests of a mistake, every so many starts afresh, in case it calls for another plan. */
enum { TESTS_PER_FRESH = 4 };

/* A fall between two searches counts for this part of one at a single move. Searches differ by more
 * than most moves cost, so it is testing that keeps false mistakes from the top of the list. */
static const double BISECTION_WEIGHT = 0.25;

/* The exact search gets most of the work on a small grid, and there a proof is not charged for. On
 * a middling one it gets a share if little spam is left, or else looks one step ahead, which is
 * enough where the DESC is shut in. */
enum { SMALL_GRID = 150, MIDDLING_GRID = 64 * 64, LITTLE_SPAM = 10 };
enum { PROVING_SHARE = 4, MOST_PROVING_DOUBLINGS = 9, SMALL_GRID_WORK_MS = 3000 };

/* The letters of all better games are kept to about this, by leaving moves together. */
enum { MOST_LETTERS = 32 << 20 };

typedef struct candidate {
    int64_t position;
    double urgency; /* the points that a search from there may explain or win back */
} candidate;

struct desc_analyser {
    desc_values values;
    desc_budget clock;
    int64_t cells, match_work, planned_work, work;
    bool lacks_memory;
    candidate candidates[BATCH]; /* the most urgent first */
    desc_finish searches[BATCH];
    size_t count;
};

/* ---- Where to search ---- */

/* Keeps the most urgent. */
static void propose(desc_analyser *self, int64_t position, double urgency) {
    candidate *list = self->candidates;
    size_t place = 0;
    while (place < self->count && list[place].position != position) {
        place++;
    }
    place = DESC_MIN(place, BATCH - 1);
    if (place == self->count) {
        self->count++;
    } else if (list[place].urgency >= urgency) {
        return;
    }
    for (; place > 0 && list[place - 1].urgency < urgency; place--) {
        list[place] = list[place - 1];
    }
    list[place] = (candidate){position, urgency};
}

static double fall_between(const desc_values *values, int64_t from, int64_t to) {
    return (double)(desc_value_of(values, from) - desc_value_of(values, to));
}

/* Between two positions that have been searched, the fall in value says how much is unexplained.
 * Where there is none, the longest gap comes first. */
static void propose_bisections(desc_analyser *self) {
    const desc_values *values = &self->values;
    for (int64_t from = 0, to = 1; to <= values->moves; to++) {
        if (values->at[to].searches == 0 && to < values->moves) {
            continue;
        }
        double fall = fall_between(values, from, to);
        int64_t first = fall > 0 ? values->at[from].source : from, middle = (first + to) / 2;
        if (middle > first && !desc_is_proved(values, middle)) {
            propose(self, middle,
                    (fall + (double)(to - from) / (double)values->moves) * BISECTION_WEIGHT);
        }
        from = to;
    }
}

/* A mistake is tested by searching harder from the position after it. Moves that have a cost
 * between them are halved, if `may_split`. */
static void propose_tests(desc_analyser *self, bool may_split) {
    const desc_values *values = &self->values;
    for (int64_t from = 0, to; from < values->moves; from = to) {
        to = desc_next_valued(values, from);
        double cost = fall_between(values, from, to);
        if (cost > 0 && to > from + 1 && may_split) {
            propose(self, (from + to) / 2, cost);
        } else if (cost > 0 && !desc_is_proved(values, to)) {
            propose(self, to, cost * 2 / (2 + values->at[to].searches));
        }
    }
}

static void propose_all(desc_analyser *self) {
    const desc_values *values = &self->values;
    int64_t valued = 0;
    for (int64_t i = 0; i <= values->moves; i++) {
        valued += values->at[i].is_valued;
    }
    bool may_split = valued * values->moves < MOST_LETTERS;
    if (may_split) {
        propose_bisections(self);
    }
    propose_tests(self, may_split);
    if (!desc_is_proved(values, 0)) {
        double step = 1 - (double)values->played.rules->game.step_points;
        propose(self, 0, step / (1 + values->at[0].searches));
    }
}

/* The start and the end, and evenly between them. */
static void propose_first(desc_analyser *self) {
    for (int64_t i = 0; i < BATCH; i++) {
        propose(self, self->values.moves * i / (BATCH - 1), 0);
    }
}

/* ---- How much ---- */

/* The better line of the mistake that leads to a position, if that is what to search along. */
static const desc_saved_game *guide_for(const desc_values *values, int64_t position) {
    const desc_valuation *at = values->at;
    bool follows_mistake = position > 0 && fall_between(values, position - 1, position) > 0;
    return follows_mistake && at[0].searches > 0 && (at[position].searches + 1) % TESTS_PER_FRESH
               ? desc_best_line(values, position - 1)
               : NULL;
}

static desc_finish search_from(const desc_analyser *self, int64_t position) {
    const desc_valuation *at = self->values.at, *here = &at[position];
    desc_finish search = {.position = position, .guide = guide_for(&self->values, position)};
    int64_t match = self->match_work * here->spam / DESC_MAX(at[0].spam, 1);
    int64_t first = match / (search.guide ? GUIDED_PER_MATCH : SEARCHES_PER_MATCH);
    first = DESC_MAX(first, LEAST_WORK);
    int32_t doublings = search.guide ? (here->searches + 1) / 2 : here->searches / TESTS_PER_FRESH;
    search.planning = first << DESC_MIN(doublings, MOST_DOUBLINGS);
    if (self->cells <= SMALL_GRID) {
        search.proving = PROVING_SHARE * first << DESC_MIN(here->searches, MOST_PROVING_DOUBLINGS);
    } else if (self->cells <= MIDDLING_GRID) {
        search.proving = here->spam <= LITTLE_SPAM ? search.planning : here->searches == 0;
    }
    if (position == 0 && here->searches == 0) {
        search.planning = self->match_work;
        search.match_cpu_us =
            self->clock.work > 0
                ? DESC_MIN(self->clock.work / DESC_WORK_PER_US + 1, DESC_DEFAULT_CPU_US)
                : DESC_DEFAULT_CPU_US;
    }
    return search;
}

static void plan_work(desc_analyser *self) {
    int32_t spam = self->values.at[0].spam;
    int64_t least = DESC_MIN((int64_t)spam * LEAST_MATCH_PER_SPAM, LEAST_MATCH);
    self->match_work =
        desc_clamp(DESC_MATCH_EFFORT * desc_usual_round(self->cells, spam), least, MOST_MATCH);
    self->planned_work = (int64_t)((double)self->match_work * USUAL_MATCHES);
    if (self->clock.work > 0) {
        self->planned_work = self->clock.work;
        self->match_work =
            DESC_MIN(self->match_work, (int64_t)((double)self->clock.work / USUAL_MATCHES));
    } else if (self->cells <= SMALL_GRID) {
        self->planned_work = (int64_t)SMALL_GRID_WORK_MS * DESC_WORK_PER_MS;
    }
}

/* ---- Batches ---- */

/* Going to the nearest spam, so that there is an answer however soon time is up. */
static bool finish_greedily(desc_values *values, int64_t position) {
    desc_budget unlimited = {.work = INT64_MAX};
    desc_walker walker;
    bool ok = desc_walker_init(&walker, values->game, &unlimited) &&
              desc_values_seek(values, values->game, 0, position);
    if (ok) {
        desc_saved_game line = desc_saved_start(values->game);
        desc_crunch_all(&walker, DESC_CHEAPEST);
        desc_saved_offer(&line, values->game, 0);
        desc_values_offer(values, line);
    }
    desc_walker_free(&walker);
    return ok;
}

desc_analyser *desc_analyser_create(desc_played played, desc_budget budget, desc_error *error) {
    const desc_grid *grid = played.grid;
    int64_t cells = (int64_t)grid->rows * grid->cols;
    if (cells > DESC_ANALYSIS_MAX_CELLS) {
        desc_error_set(
            error,
            "a %dx%d grid is too large to analyse, which takes hundreds of the planner's "
            "searches; the limit is %d cells (256x256)",
            grid->rows, grid->cols, DESC_ANALYSIS_MAX_CELLS);
        return NULL;
    }
    if (strlen(played.moves) > DESC_ANALYSIS_MAX_MOVES) {
        desc_error_set(error, "a game of %zu moves is too long to analyse; the limit is %d",
                       strlen(played.moves), DESC_ANALYSIS_MAX_MOVES);
        return NULL;
    }
    desc_analyser *self = calloc(1, sizeof *self);
    if (!self || !desc_values_init(&self->values, played) || !finish_greedily(&self->values, 0) ||
        !finish_greedily(&self->values, self->values.moves) ||
        !desc_bound(grid, &played.rules->game, &self->values.at[0].bound)) {
        desc_analyser_free(self);
        desc_fail_memory(error);
        return NULL;
    }
    self->clock = budget;
    self->cells = cells;
    desc_values_settle(&self->values);
    plan_work(self);
    return self;
}

void desc_analyser_free(desc_analyser *analyser) {
    if (analyser) {
        for (size_t i = 0; i < analyser->count; i++) {
            desc_saved_free(&analyser->searches[i].line);
        }
        desc_values_free(&analyser->values);
        free(analyser);
    }
}

static void take_in(desc_analyser *self, desc_finish *search) {
    desc_valuation *here = &self->values.at[search->position];
    if (!search->is_done) {
        desc_saved_free(&search->line);
        return;
    }
    bool is_free = self->cells <= SMALL_GRID && search->line.score == search->bound;
    self->work += is_free ? 0 : search->work;
    here->searches++;
    here->is_valued = true;
    here->bound = DESC_MIN(here->bound, search->bound);
    desc_values_offer(&self->values, search->line);
}

static bool is_time_up(const desc_analyser *self) {
    return self->clock.is_time_up && self->clock.is_time_up(self->clock.context);
}

size_t desc_analyser_next_batch(desc_analyser *analyser) {
    bool is_first = analyser->count == 0, is_timed = analyser->clock.work > 0, all_done = true;
    for (size_t i = 0; i < analyser->count; i++) {
        all_done &= analyser->searches[i].is_done;
        take_in(analyser, &analyser->searches[i]);
    }
    analyser->count = 0;
    bool is_late = is_time_up(analyser);
    if (!is_first || is_late) {
        analyser->lacks_memory =
            !desc_adapt_lines(&analyser->values, &analyser->work) || !(all_done || is_late);
    }
    if (is_late || analyser->lacks_memory) {
        return 0;
    }
    (is_first ? propose_first : propose_all)(analyser);
    size_t count = 0, most = DESC_MIN(analyser->count, is_first || is_timed ? BATCH : LATER_BATCH);
    for (int64_t work = analyser->work; count < most && (is_timed || work < analyser->planned_work);
         count++) {
        analyser->searches[count] = search_from(analyser, analyser->candidates[count].position);
        work += analyser->searches[count].planning + analyser->searches[count].proving;
    }
    return analyser->count = count;
}

void desc_analyser_search(desc_analyser *analyser, size_t index) {
    if (!is_time_up(analyser)) {
        desc_find_finish(&analyser->values, &analyser->searches[index], analyser->clock);
    }
}

int32_t desc_analyser_percent(const desc_analyser *analyser) {
    return (int32_t)DESC_MIN(100.0 * (double)analyser->work / (double)analyser->planned_work, 100);
}

bool desc_analyser_conclude(const desc_analyser *analyser, desc_analysis *analysis,
                            desc_error *error) {
    *analysis = (desc_analysis){0};
    return (!analyser->lacks_memory && desc_list_mistakes(&analyser->values, analysis)) ||
           desc_fail_memory(error);
}
