#include "arena/contest/tune/optimiser.h"

#include <math.h>
#include <sys/param.h>

#include <desc/random.h>

#include "arena/base/memory.h"

typedef struct search {
    const axis *axes;
    size_t axis_count;
    objective *goal;
    desc_random random;
    point start, mean, spread, average, champion; /* positions, but for start/champion values */
    size_t generation;
    observation *seen;
    size_t seen_count;
} search;

static point values_at(const search *s, const point *position) {
    point values = {0};
    for (size_t j = 0; j < s->axis_count; j++) {
        values.at[j] = axis_value(&s->axes[j], position->at[j]);
    }
    return values;
}

static point position_of(const search *s, const point *values) {
    point position = {0};
    for (size_t j = 0; j < s->axis_count; j++) {
        position.at[j] = axis_position(&s->axes[j], values->at[j]);
    }
    return position;
}

static void latin_hypercube(search *s, point *points, size_t count) {
    for (size_t j = 0; j < s->axis_count; j++) {
        for (size_t i = 0; i < count; i++) {
            size_t other = desc_random_below(&s->random, (uint32_t)i + 1);
            points[i].at[j] = points[other].at[j];
            points[other].at[j] = ((double)i + desc_random_unit(&s->random)) / (double)count;
        }
    }
}

static void scatter(search *s, point *points, size_t count) {
    latin_hypercube(s, points, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < s->axis_count; j++) {
            double u = points[i].at[j];
            double z = 0.55 * log(u / (1 - u));
            points[i].at[j] = fmin(fmax(s->mean.at[j] + s->spread.at[j] * z, -0.05), 1.05);
        }
    }
}

static void adapt(search *s, const point *points, const race *heat) {
    size_t parents = MAX((size_t)((double)heat->count * (s->generation ? 0.5 : 0.25)), 1);
    double rate = 0.3;
    bool flat = race_lead(heat, heat->order[0], heat->order[heat->count * 3 / 4]) == 0;
    for (size_t j = 0; j < s->axis_count; j++) {
        double total = 0, sum = 0, squares = 0;
        for (size_t rank = 0; rank < parents; rank++) {
            double weight = log(((double)parents + 0.5) / ((double)rank + 1));
            double step = points[heat->order[rank]].at[j] - s->mean.at[j];
            total += weight;
            sum += weight * step;
            squares += weight * step * step;
        }
        double variance = s->spread.at[j] * s->spread.at[j];
        s->spread.at[j] = sqrt(variance + rate * (squares / total - variance)) * (flat ? 1.3 : 1);
        s->mean.at[j] = fmin(fmax(s->mean.at[j] + 1 * sum / total, 0), 1);
        const axis *line = &s->axes[j];
        double value = axis_value(line, s->mean.at[j]);
        double least = line->is_integer
                           ? 0.2 * (axis_position(line, value + 1) - axis_position(line, value - 1))
                           : 0.002;
        s->spread.at[j] = fmin(fmax(s->spread.at[j], least), 0.5);
        s->average.at[j] +=
            (s->mean.at[j] - s->average.at[j]) * fmin(1, 4 / ((double)s->generation + 1));
    }
}

static void observe(search *s, const race *heat) {
    for (size_t i = 0; i < heat->count; i++) {
        observation *next = APPEND(s->seen, s->seen_count);
        *next = (observation){heat->values[i], s->generation, 0};
        for (size_t other = 0; other < heat->count; other++) {
            double lead = race_lead(heat, i, other);
            next->rank += ((lead > 0) - (lead < 0)) / (double)heat->count;
        }
    }
}

static bool run_generation(search *s, race heat) {
    point *points = allocate(heat.count, sizeof *points);
    point *values = allocate(heat.count, sizeof *values);
    size_t global = s->generation ? 0 : (size_t)((double)heat.count * 0.5);
    points[0] = position_of(s, &s->champion);
    scatter(s, points + 1, heat.count - 1 - global);
    latin_hypercube(s, points + heat.count - global, global);
    for (size_t i = 0; i < heat.count; i++) {
        values[i] = i ? values_at(s, &points[i]) : s->champion;
    }
    heat.values = values;
    bool ok = race_run(&heat, s->goal);
    if (ok) {
        adapt(s, points, &heat);
        observe(s, &heat);
        s->champion = values[heat.order[0]];
        s->generation++;
    }
    race_free(&heat);
    free(values);
    free(points);
    return ok;
}

static bool plan_generation(const search *s, race *heat) {
    int64_t left = (int64_t)((double)s->goal->budget * 0.88) - s->goal->spent;
    *heat = (race){.count = (size_t)(16 + 1 * (double)s->axis_count), .stages = (size_t)2};
    heat->count *= s->generation ? 1 : (size_t)2;
    while (heat->count > 4 && race_cost(heat) * (s->generation ? 1 : 4) > left) {
        heat->count--;
    }
    int64_t cost = race_cost(heat);
    int64_t rounds = MAX((int64_t)3, s->goal->spent / (int64_t)8 / cost);
    heat->rounds = (size_t)MIN(rounds, left / cost / (s->generation ? 1 : 3));
    return left > 0 && heat->rounds > 0;
}

static void choose(search *s, optimum *best) {
    point finalists[] = {s->start, best->values, best->values, s->champion};
    for (size_t j = 0; j < s->axis_count; j++) {
        if (!best->importances[j].matters) {
            finalists[1].at[j] = s->start.at[j];
        }
    }
    race heat = {finalists, COUNT_OF(finalists), .stages = 1};
    heat.rounds = (size_t)(MAX(s->goal->budget - s->goal->spent, 0) / race_cost(&heat));
    if (heat.rounds > 0 && race_run(&heat, s->goal)) {
        size_t pick = race_lead(&heat, 2, 1) > -0.0 ? 2 : 1;
        pick = race_lead(&heat, 3, pick) > 1 ? 3 : pick;
        pick = race_lead(&heat, pick, 0) > 0.5 ? pick : 0;
        best->values = finalists[pick];
    }
    race_free(&heat);
}

optimum optimise(const axis *axes, size_t count, uint64_t seed, objective *goal) {
    search s = {axes, count, goal, desc_random_seeded(seed), .generation = 0};
    for (size_t j = 0; j < count; j++) {
        s.start.at[j] = fmin(fmax(axes[j].start, axes[j].low), axes[j].high);
        s.spread.at[j] = 0.2;
    }
    s.champion = s.start;
    s.mean = position_of(&s, &s.start);
    bool going = true;
    for (race heat; going && plan_generation(&s, &heat);) {
        going = run_generation(&s, heat);
    }
    optimum best = {.values = s.generation ? values_at(&s, &s.average) : s.start,
                    .candidates = s.seen_count};
    importance_of(s.seen, s.seen_count, count, best.importances);
    if (going) {
        choose(&s, &best);
    }
    free(s.seen);
    return best;
}
