#include "core/planner/pool.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"

/* Candidates that are this far behind the best are dropped, so that the rest sort by counting. */
enum { SPREAD = 512, OUTDONE = INT32_MAX };

/* The past has room for about this many steps of the beam. */
enum { PAST_PER_HOLDER = 8, LEAST_PAST = 1 << 12 };

bool desc_pool_init(desc_pool *pool, int32_t width) {
    size_t most = (size_t)width * DESC_MOST_BRANCHES;
    size_t holders = 16;
    while (holders < most + most / 4) {
        holders *= 2;
    }
    size_t past = DESC_MAX(holders * PAST_PER_HOLDER, LEAST_PAST);
    *pool = (desc_pool){.width = width,
                        .candidates = calloc(most, sizeof(desc_candidate)),
                        .ranking = calloc(most, sizeof(int32_t)),
                        .mask = (uint32_t)holders - 1,
                        .holders = calloc(holders, sizeof(int32_t)),
                        .kin_sizes = calloc(holders, sizeof(int32_t)),
                        .past_mask = (uint32_t)past - 1,
                        .past = calloc(past, sizeof(uint32_t))};
    return pool->candidates && pool->ranking && pool->holders && pool->kin_sizes && pool->past;
}

void desc_pool_free(desc_pool *pool) {
    free(pool->candidates);
    free(pool->ranking);
    free(pool->holders);
    free(pool->kin_sizes);
    free(pool->past);
    *pool = (desc_pool){0};
}

void desc_pool_clear(desc_pool *pool) {
    memset(pool->holders, 0, (pool->mask + (size_t)1) * sizeof *pool->holders);
    memset(pool->kin_sizes, 0, (pool->mask + (size_t)1) * sizeof *pool->kin_sizes);
    pool->count = 0;
}

static int32_t *holder_of(const desc_pool *pool, uint64_t situation) {
    uint32_t at = (uint32_t)situation & pool->mask;
    while (pool->holders[at] && pool->candidates[pool->holders[at] - 1].situation != situation) {
        at = (at + 1) & pool->mask;
    }
    return &pool->holders[at];
}

bool desc_pool_wants(const desc_pool *pool, const desc_candidate *candidate) {
    if (pool->past[candidate->situation & pool->past_mask] == candidate->situation >> 32) {
        return false;
    }
    int32_t holder = *holder_of(pool, candidate->situation);
    return !holder || pool->candidates[holder - 1].body != candidate->body;
}

void desc_pool_add(desc_pool *pool, const desc_candidate *candidate) {
    int32_t *holder = holder_of(pool, candidate->situation);
    if (*holder) {
        desc_candidate *rival = &pool->candidates[*holder - 1];
        if (rival->estimate <= candidate->estimate) {
            return;
        }
        rival->estimate = OUTDONE;
    }
    pool->candidates[pool->count++] = *candidate;
    *holder = pool->count;
}

/* Returns how many are ranked. */
static int32_t rank(desc_pool *pool, int32_t first) {
    const desc_candidate *candidates = pool->candidates;
    int64_t best = INT32_MAX;
    for (int32_t i = 0; i < pool->count; i++) {
        best = DESC_MIN(best, candidates[i].estimate);
    }
    int32_t starts[SPREAD + 2] = {0};
    for (int32_t i = 0; i < pool->count; i++) {
        starts[DESC_MIN(candidates[i].estimate - best, SPREAD) + 1]++;
    }
    for (int32_t behind = 1; behind <= SPREAD; behind++) {
        starts[behind] += starts[behind - 1];
    }
    int32_t ranked = starts[SPREAD];
    for (int32_t n = 0, i = first; n < pool->count; n++, i = i + 1 < pool->count ? i + 1 : 0) {
        pool->ranking[starts[DESC_MIN(candidates[i].estimate - best, SPREAD)]++] = i;
    }
    return ranked;
}

int32_t desc_pool_choose(desc_pool *pool, int32_t kin_limit, int32_t first) {
    int32_t ranked = rank(pool, first);
    for (int32_t i = 0, chosen = 0; i < ranked && chosen < pool->width; i++) {
        desc_candidate *candidate = &pool->candidates[pool->ranking[i]];
        if (pool->kin_sizes[candidate->kin & pool->mask]++ < kin_limit) {
            candidate->chosen = true;
            pool->past[candidate->situation & pool->past_mask] =
                (uint32_t)(candidate->situation >> 32);
            chosen++;
        }
    }
    return ranked > 0 ? pool->ranking[0] : -1;
}
