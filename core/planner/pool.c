#include "core/planner/pool.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/numbers.h"

/* Candidates that are this far behind the best are dropped, so that the rest sort by counting. */
enum { SPREAD = 512, DOMINATED = INT32_MAX };

/* The table of visited states has room for about this many steps of the beam. */
enum { VISITED_PER_SLOT = 2, LEAST_VISITED = 1 << 12 };

bool desc_pool_init(desc_pool *pool, int32_t width) {
    size_t most = (size_t)width * DESC_MOST_BRANCHES;
    size_t slots = 16;
    while (slots < most + most / 4) {
        slots *= 2;
    }
    size_t visited = DESC_MAX(slots * VISITED_PER_SLOT, LEAST_VISITED);
    *pool = (desc_pool){.width = width,
                        .candidates = calloc(most, sizeof(desc_candidate)),
                        .ranking = calloc(most, sizeof(int32_t)),
                        .mask = (uint32_t)slots - 1,
                        .slots = calloc(slots, sizeof(int32_t)),
                        .group_sizes = calloc(slots, sizeof(int32_t)),
                        .visited_mask = (uint32_t)visited - 1,
                        .visited = calloc(visited, sizeof(uint32_t))};
    return pool->candidates && pool->ranking && pool->slots && pool->group_sizes && pool->visited;
}

void desc_pool_free(desc_pool *pool) {
    free(pool->candidates);
    free(pool->ranking);
    free(pool->slots);
    free(pool->group_sizes);
    free(pool->visited);
}

void desc_pool_clear(desc_pool *pool) {
    memset(pool->slots, 0, (pool->mask + (size_t)1) * sizeof *pool->slots);
    memset(pool->group_sizes, 0, (pool->mask + (size_t)1) * sizeof *pool->group_sizes);
    pool->count = 0;
}

static int32_t *slot_of(const desc_pool *pool, uint64_t state_hash) {
    uint32_t at = (uint32_t)state_hash & pool->mask;
    while (pool->slots[at] && pool->candidates[pool->slots[at] - 1].state_hash != state_hash) {
        at = (at + 1) & pool->mask;
    }
    return &pool->slots[at];
}

bool desc_pool_wants(const desc_pool *pool, const desc_candidate *candidate) {
    if (pool->visited[candidate->state_hash & pool->visited_mask] == candidate->state_hash >> 32) {
        return false;
    }
    int32_t slot = *slot_of(pool, candidate->state_hash);
    return !slot || pool->candidates[slot - 1].body != candidate->body;
}

void desc_pool_add(desc_pool *pool, const desc_candidate *candidate) {
    int32_t *slot = slot_of(pool, candidate->state_hash);
    if (*slot) {
        desc_candidate *rival = &pool->candidates[*slot - 1];
        if (rival->estimate <= candidate->estimate) {
            return;
        }
        rival->estimate = DOMINATED;
    }
    pool->candidates[pool->count++] = *candidate;
    *slot = pool->count;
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

int32_t desc_pool_choose(desc_pool *pool, int32_t group_limit, int32_t first) {
    int32_t ranked = rank(pool, first);
    for (int32_t i = 0, chosen = 0; i < ranked && chosen < pool->width; i++) {
        desc_candidate *candidate = &pool->candidates[pool->ranking[i]];
        if (pool->group_sizes[candidate->spam_hash & pool->mask]++ < group_limit) {
            candidate->chosen = true;
            pool->visited[candidate->state_hash & pool->visited_mask] =
                (uint32_t)(candidate->state_hash >> 32);
            chosen++;
        }
    }
    return ranked > 0 ? pool->ranking[0] : -1;
}
