/* Starting desc-worker. */
#pragma once

#include <sys/types.h>

#include "arena/match/protocol/worker_kind.h"

/* `files[i]` becomes the worker's descriptor i + 1, up to LANDLOCK_FD. `environment` may be NULL.
 * Returns an errno. */
int worker_spawn(pid_t *worker, worker_kind kind, const int *files, char *const *environment);
