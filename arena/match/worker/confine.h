/* What a worker and its match processes give up. A failure here is the arena's and not a plugin's:
 * these report it on the control socket, which no plugin ever holds, and exit. */
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include "arena/match/protocol/messages.h"

typedef struct confinement {
    worker_setup setup;
    pid_t worker;
    int64_t own_bytes;                /* the worker's address space, which a match starts with */
    int64_t interpreter_bytes;        /* resident in the worker, and so no part of a match's peak */
    rlim_t hard_limits[RLIM_NLIMITS]; /* that the worker inherited */
    char plugin_path[64]; /* of the worker's PLUGIN_FD, so that a match needs no descriptor */
} confinement;

/* Unless `ok`, reports errno with the name of the step, and exits. */
void require(bool ok, const char *step);

/* All that is the same for every match is done once, here, and inherited. Needs `setup`. */
void confine_worker(confinement *self);

/* For a worker_report. */
uint32_t confinement_low_limits(const confinement *self, const worker_order *order);

/* In a new match process, before the plugin is loaded, and after. */
void confine_match(confinement *self, const worker_order *order);
void confine_loaded_match(confinement *self);
