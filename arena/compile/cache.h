/* Earlier builds, in $XDG_CACHE_HOME/desc or ~/.cache/desc. Any number of arenas may use it at
 * once. It only saves time, so nothing here fails: what cannot be read is built again.
 *
 * It keeps the 10,000 entries last used, compile errors among them. A build that broke a limit
 * or lacked a header is tried again on every run. */
#pragma once

#include "arena/compile/job.h"

enum { CACHE_MAX_MIB = 256, CACHE_MAX_BUILDS = 10000 };

bool cache_load(const digest *key, job_result *build);

/* For a build that succeeded or failed, but was not cut short. Those longest unused make room. */
void cache_store(const digest *key, const job_result *build);

/* Removes every build. */
void cache_clear(void);
