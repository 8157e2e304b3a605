/* Spreading numbered jobs over threads. */
#pragma once

#include <stddef.h>

enum { MAX_THREADS = 256 };

/* The cores that this process may use, by its affinity and its container's quota. */
int usable_cores(void);

/* Calls `job` once for each index below `count`, on up to `threads` threads, the caller's among
 * them, and returns when all are done or a deferred interrupt has come. `thread` is below
 * `threads`, for picking scratch space; 0 is the caller's. */
typedef void parallel_job(void *context, size_t index, int thread);
void parallel_for(size_t count, int threads, parallel_job *job, void *context);
