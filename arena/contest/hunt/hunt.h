/* `desc hunt`: searches for grids that break a strategy, shrinks them, and adds them to a folder.
 */
#pragma once

#include "arena/contest/hunt/catalogue.h"

enum { DEFAULT_HUNT_MATCHES = 5000 };

typedef struct hunt_plan {
    int64_t matches; /* for the search; shrinking takes more */
    int64_t max_us;  /* for the search, or 0; shrinking may take as long again */
    const char *folder;
} hunt_plan;

typedef struct hunt_result {
    catalogue found;
    int64_t searched, played; /* matches: in the search, and in all */
    size_t kept_grids;        /* that were in the folder, and were played too */
    bool ran_out_of_time;
} hunt_result;

/* The contest's two entrants are the strategy and the rival. After Ctrl-C, which the caller defers,
 * it saves what it has and succeeds. Free the catalogue even after a failure. */
bool hunt(contest *games, const hunt_plan *plan, hunt_result *result, desc_error *error);

/* The fault's outcome, "warning" or "loss". */
const char *finding_name(const finding *each);
