#include "arena/contest/tune/race.h"

#include <math.h>
#include <sys/param.h>

#include "arena/base/memory.h"

/* In a stage of so many rounds, a round's own variance and their mean count equally. */
enum { POOLING_ROUNDS = 16 };

static bool point_equal(const point *a, const point *b) {
    size_t i = 0;
    while (i < MAX_PARAMS && a->at[i] == b->at[i]) {
        i++;
    }
    return i == MAX_PARAMS;
}

static double *scores_of(const race *heat, size_t who) {
    return &heat->scores[who * heat->stages * heat->rounds];
}

static double mean_of(const race *heat, size_t who, size_t rounds) {
    double sum = 0;
    for (size_t round = 0; round < rounds; round++) {
        sum += scores_of(heat, who)[round];
    }
    return sum / (double)rounds;
}

double race_lead(const race *heat, size_t who, size_t other) {
    size_t rounds = MIN(heat->played[who], heat->played[other]);
    double sum = 0;
    double squares = 0;
    for (size_t round = 0; round < rounds; round++) {
        double difference = scores_of(heat, who)[round] - scores_of(heat, other)[round];
        sum += difference;
        squares += difference * difference;
    }
    /* The error is that under the hypothesis of no lead, so that one round is enough for it. */
    return squares > 0 ? sum / sqrt(squares) : 0;
}

static size_t survivors_of(const race *heat, size_t stage) {
    return ((heat->count - 1) >> stage) + 1;
}

int64_t race_cost(const race *heat) {
    size_t cost = 0;
    for (size_t stage = 0; stage < heat->stages; stage++) {
        cost += survivors_of(heat, stage);
    }
    return (int64_t)cost;
}

static int best_first(const void *left, const void *right, void *context) {
    const race *heat = context;
    size_t a = *(const size_t *)left;
    size_t b = *(const size_t *)right;
    if (heat->played[a] != heat->played[b]) {
        return heat->played[a] > heat->played[b] ? -1 : 1;
    }
    double lead = mean_of(heat, a, heat->played[a]) - mean_of(heat, b, heat->played[b]);
    return lead ? (lead < 0) - (lead > 0) : (a > b) - (a < b);
}

/* Divides a stage's scores by the spread of their round, so that the few rounds in which luck is
 * greatest do not decide. That would also discount a rare heavy loss. So a part of the stage's mean
 * variance is added, which grows with the rounds until plain means are compared. */
static void standardise(race *heat, size_t stage) {
    size_t count = survivors_of(heat, stage), first = stage * heat->rounds;
    double *variances = allocate(heat->rounds, sizeof *variances);
    double total = 0;
    for (size_t round = 0; round < heat->rounds; round++) {
        double sum = 0, squares = 0, origin = scores_of(heat, heat->order[0])[first + round];
        for (size_t rank = 0; rank < count; rank++) {
            double gap = scores_of(heat, heat->order[rank])[first + round] - origin;
            sum += gap;
            squares += gap * gap;
        }
        variances[round] = (squares - sum * sum / (double)count) / (double)count;
        total += variances[round];
    }
    for (size_t round = 0; total > 0 && round < heat->rounds; round++) {
        double spread = sqrt(variances[round] + total / POOLING_ROUNDS);
        for (size_t rank = 0; rank < count; rank++) {
            scores_of(heat, heat->order[rank])[first + round] /= spread;
        }
    }
    free(variances);
}

static bool run_stage(race *heat, size_t stage, objective *goal) {
    point *distinct = allocate(heat->count, sizeof *distinct);
    size_t *column = allocate(heat->count, sizeof *column);
    size_t count = 0;
    for (size_t rank = 0; rank < survivors_of(heat, stage); rank++) {
        size_t who = heat->order[rank];
        distinct[count] = heat->values[who];
        while (!point_equal(&distinct[column[who]], &heat->values[who])) {
            column[who]++;
        }
        count += column[who] == count;
        heat->played[who] += heat->rounds;
    }
    double *scores = allocate(count * heat->rounds, sizeof *scores);
    bool ok = goal->measure(goal, distinct, count, heat->rounds, scores);
    size_t before = stage * heat->rounds;
    for (size_t who = 0; who < heat->count; who++) {
        for (size_t round = before; round < heat->played[who]; round++) {
            scores_of(heat, who)[round] = scores[(round - before) * count + column[who]];
        }
    }
    standardise(heat, stage);
    qsort_r(heat->order, heat->count, sizeof *heat->order, best_first, heat);
    free(scores);
    free(column);
    free(distinct);
    return ok;
}

bool race_run(race *heat, objective *goal) {
    heat->order = allocate(heat->count, sizeof *heat->order);
    heat->played = allocate(heat->count, sizeof *heat->played);
    heat->scores = allocate(heat->count * heat->stages * heat->rounds, sizeof *heat->scores);
    for (size_t i = 0; i < heat->count; i++) {
        heat->order[i] = i;
    }
    bool ok = true;
    for (size_t stage = 0; ok && stage < heat->stages; stage++) {
        ok = run_stage(heat, stage, goal);
    }
    return ok;
}

void race_free(race *heat) {
    free(heat->order);
    free(heat->played);
    free(heat->scores);
}
