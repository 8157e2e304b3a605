/* A pool of threads, each with a worker of its own. They start when first needed, and last until
 * the pool is freed. */
#pragma once

#include "arena/match/worker_link.h"

typedef struct pool pool;

/* `box` is borrowed. */
pool *pool_create(const sandbox *box, int size);
/* NULL is allowed. */
void pool_free(pool *workers);

typedef struct pool_work {
    size_t count;
    void *context;
    /* Called once for each index below `count`, from the pool's threads. */
    bool (*job)(void *context, size_t index, worker_link *link, desc_error *error);
    /* NULL, or called from the caller's thread many times a second, and after the last job. */
    bool (*poll)(void *context, desc_error *error);
} pool_work;

/* Returns when no job is running. The first failure, or an interrupt, cancels the rest. */
bool pool_run(pool *workers, const pool_work *work, desc_error *error);
