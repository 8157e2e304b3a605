/* The candidates for a beam's next step, and the choice among them. A beam is only as good as its
 * games are different, so the pool keeps one game for each state, never returns to a state,
 * and limits how many games may have crunched the same spam. */
#pragma once

#include "core/planner/lines.h"

typedef struct desc_candidate {
    desc_branch branch;
    uint64_t spam_hash;  /* a hash of the spam crunched */
    uint64_t state_hash; /* of that and the cells of the heads */
    uint64_t body;       /* of the cells of the body */
    int32_t estimate;    /* lower is better */
    bool chosen;
} desc_candidate;

typedef struct desc_pool {
    int32_t width;
    desc_candidate *candidates;
    int32_t count;
    int32_t *ranking;
    uint32_t mask;        /* the next two tables have this many entries, and one */
    int32_t *slots;       /* by state: 0, or one more than the index of its best candidate */
    int32_t *group_sizes; /* by spam_hash */
    uint32_t visited_mask;
    uint32_t *visited; /* by state: the rest of the hash of the last that was chosen */
} desc_pool;

/* False if memory runs out; free `pool` either way. */
bool desc_pool_init(desc_pool *pool, int32_t width);
void desc_pool_free(desc_pool *pool);

void desc_pool_clear(desc_pool *pool);

/* Whether a candidate is worth an estimate: it is not in the pool already, nor was its state
 * reached in fewer steps. */
bool desc_pool_wants(const desc_pool *pool, const desc_candidate *candidate);

/* Adds it as candidate number `count`, unless its state has one as good. */
void desc_pool_add(desc_pool *pool, const desc_candidate *candidate);

/* Marks up to `width` candidates as chosen, and returns the index of the best, or -1 if there are
 * none. Ties go to those from `first` onwards. */
int32_t desc_pool_choose(desc_pool *pool, int32_t group_limit, int32_t first);
