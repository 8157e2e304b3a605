/* Each generation is drawn from a distribution, raced on new rounds, and moves the distribution.
 * The estimate of the optimum is the average of its means, which no lucky candidate can carry far.
 * Until the budget runs short a generation does not depend on it, so a longer search begins with
 * the same scores as a shorter one. */
#include "arena/contest/tune/optimiser.h"

#include <sys/param.h>

#include "arena/base/memory.h"
#include "arena/contest/tune/distribution.h"

enum {
    POPULATION = 20, /* and one more for each axis */
    FIRST_SIZE = 3,  /* the first generation is so many times the size */
    FIRST_NEAR = 4,  /* one in so many of it is drawn near the start, and the rest from anywhere */
    MIN_POPULATION = 4,
    STAGES = 3,
    MIN_ROUNDS = 2,    /* in a stage */
    GROWTH = 10,       /* a generation costs 1 in so many of all before it, as differences shrink */
    FINAL_PERCENT = 6, /* of the budget, for the final race */
};

/* The finalists, and the leads in standard errors that decide among them. */
enum { START, ESTIMATE, SIMPLIFIED, CHAMPION, FINALISTS };
static const double SIMPLIFIED_LEAD = 2, CHAMPION_LEAD = 2, START_LEAD = 1, LEAD_OVER_START = 0.3;

typedef struct search {
    objective *goal;
    distribution model;
    point start, champion; /* values; the champion won the last generation, and enters the next */
    int64_t planned;       /* what the generations would have cost without duplicates */
    observation *seen;
    size_t seen_count;
} search;

static point convert(const search *self, const point *from, double (*by)(const axis *, double)) {
    point to = {0};
    for (size_t j = 0; j < self->model.axis_count; j++) {
        to.at[j] = by(&self->model.axes[j], from->at[j]);
    }
    return to;
}

/* False if no generation fits in what is left. The first leaves room for others. */
static bool plan_generation(const search *self, race *heat) {
    bool is_first = self->model.updates == 0;
    int64_t left = self->goal->budget * (100 - FINAL_PERCENT) / 100 - self->goal->spent;
    int64_t allowed = is_first ? left / 3 : left;
    *heat = (race){.count = (POPULATION + self->model.axis_count) * (is_first ? FIRST_SIZE : 1),
                   .stages = STAGES};
    while (heat->count > MIN_POPULATION && race_cost(heat) > allowed) {
        heat->count--;
    }
    int64_t cost = race_cost(heat);
    int64_t wanted = MAX(self->planned / GROWTH / cost, MIN_ROUNDS);
    heat->rounds = (size_t)MAX(MIN(wanted, allowed / cost), 1);
    return cost <= left;
}

static void observe(search *self, const race *heat) {
    for (size_t i = 0; i < heat->count; i++) {
        observation *next = APPEND(self->seen, self->seen_count);
        *next = (observation){heat->values[i], self->model.updates, 0};
        for (size_t other = 0; other < heat->count; other++) {
            double lead = race_lead(heat, i, other);
            next->rank += ((lead > 0) - (lead < 0)) / (double)heat->count;
        }
    }
}

static bool run_generation(search *self, race heat) {
    point *points = allocate(heat.count, sizeof *points);
    point *values = allocate(heat.count, sizeof *values);
    size_t near = self->model.updates ? heat.count : heat.count / FIRST_NEAR;
    points[0] = convert(self, &self->champion, axis_position);
    distribution_sample(&self->model, points + 1, near - 1);
    distribution_sample_evenly(&self->model, points + near, heat.count - near);
    for (size_t i = 0; i < heat.count; i++) {
        values[i] = i ? convert(self, &points[i], axis_value) : self->champion;
    }
    heat.values = values;
    bool ok = race_run(&heat, self->goal);
    if (ok) {
        observe(self, &heat);
        distribution_update(&self->model, points, &heat);
        self->champion = values[heat.order[0]];
        self->planned += race_cost(&heat) * (int64_t)heat.rounds;
    }
    race_free(&heat);
    free(values);
    free(points);
    return ok;
}

/* The estimate stands unless new rounds speak for something else: for leaving the parameters that
 * did not matter as they were, for a peak too narrow to survive averaging, or for no change. The
 * generations played far more rounds than this race, so it takes a clear lead to overrule them.
 * Only if no parameter mattered is it the estimate that must show a lead over the start. */
static void run_final(const search *self, optimum *best) {
    point finalists[FINALISTS] = {self->start, best->values, best->values, self->champion};
    double start_lead = -LEAD_OVER_START;
    for (size_t j = 0; j < self->model.axis_count; j++) {
        if (best->importances[j].matters) {
            start_lead = START_LEAD;
        } else {
            finalists[SIMPLIFIED].at[j] = self->start.at[j];
        }
    }
    race heat = {.values = finalists, .count = FINALISTS, .stages = 1};
    heat.rounds = (size_t)(MAX(self->goal->budget - self->goal->spent, 0) / FINALISTS);
    if (heat.rounds > 0 && race_run(&heat, self->goal)) {
        double lead = race_lead(&heat, SIMPLIFIED, ESTIMATE);
        size_t pick = lead == 0 || lead > SIMPLIFIED_LEAD ? SIMPLIFIED : ESTIMATE;
        pick = race_lead(&heat, CHAMPION, pick) > CHAMPION_LEAD ? CHAMPION : pick;
        best->values = finalists[race_lead(&heat, START, pick) > start_lead ? START : pick];
    }
    race_free(&heat);
}

optimum optimise(const axis *axes, size_t count, uint64_t seed, objective *goal) {
    search self = {.goal = goal, .model = distribution_start(axes, count, seed)};
    for (size_t j = 0; j < count; j++) {
        self.start.at[j] = clamp_real(axes[j].start, axes[j].low, axes[j].high);
    }
    self.champion = self.start;
    bool going = true;
    for (race heat; going && plan_generation(&self, &heat);) {
        going = run_generation(&self, heat);
    }
    optimum best = {.values = self.start, .generations = self.model.updates};
    if (best.generations > 0) {
        best.values = convert(&self, &self.model.average, axis_value);
        importance_of(self.seen, self.seen_count, count, best.importances);
    }
    if (best.generations > 0 && going) {
        run_final(&self, &best);
    }
    distribution_free(&self.model);
    free(self.seen);
    return best;
}
