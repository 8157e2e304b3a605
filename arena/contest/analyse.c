#include "arena/contest/analyse.h"

#include <pthread.h>

#include "arena/base/clock.h"
#include "arena/base/interrupt.h"
#include "arena/base/parallel.h"
#include "arena/base/progress.h"
#include "arena/match/replay_analysis.h"
#include "core/analysis/analyser.h"

typedef struct analysing {
    desc_analyser *analyser;
    int64_t time_us;
    pthread_t caller;
    progress bar;
} analysing;

/* Every search asks often, so this is also where the bar is drawn. */
static bool is_time_up(void *context) {
    analysing *self = context;
    int64_t taken_us = clock_now_us() - self->bar.started_us;
    if (interrupted() || (self->time_us > 0 && taken_us >= self->time_us)) {
        return true;
    }
    if (pthread_equal(pthread_self(), self->caller)) {
        progress_update(&self->bar, self->time_us > 0 ? 100 * taken_us / self->time_us
                                                      : desc_analyser_percent(self->analyser));
    }
    return false;
}

static void search(void *analyser, size_t index, int thread) {
    (void)thread;
    desc_analyser_search(analyser, index);
}

bool analyse_match(replay *match, int jobs, int64_t time_us, desc_error *error) {
    analysing self = {
        .time_us = time_us, .caller = pthread_self(), .bar = progress_start(NULL, 100)};
    desc_played played = {&match->grid, &match->rules, match->result.moves, match->result.outcome};
    desc_budget budget = {
        .work = time_us * DESC_WORK_PER_US, .is_time_up = is_time_up, .context = &self};
    self.analyser = desc_analyser_create(played, budget, error);
    if (!self.analyser) {
        return false;
    }
    for (size_t count; (count = desc_analyser_next_batch(self.analyser)) > 0;) {
        parallel_for(count, jobs, search, self.analyser);
    }
    progress_clear(&self.bar);
    desc_analysis analysis;
    bool ok = desc_analyser_conclude(self.analyser, &analysis, error) &&
              replay_adopt_analysis(match, &analysis, error);
    desc_analysis_free(&analysis);
    desc_analyser_free(self.analyser);
    return ok;
}
