/* One search for the best finish from a position of the played game. */
#pragma once

#include "core/analysis/values.h"
#include "core/planner/budget.h"

/* The default of the `planner` strategy. */
enum { DESC_MATCH_EFFORT = 2 };

typedef struct desc_finish {
    int64_t position;
    /* NULL, or a line from an earlier position, whose plan is followed rather than a new one. */
    const desc_saved_game *guide;
    /* The work for the planner's search and for the exact one, which is tried first. */
    int64_t planning, proving;
    /* If not 0, the planner's search is that of the `planner` strategy under this CPU limit. */
    int64_t match_cpu_us;

    /* What came of it. The line is the caller's to free. */
    desc_saved_game line;
    int64_t bound, work;
    bool is_done; /* false if memory ran out */
} desc_finish;

/* Only reads the values, which must be settled, so searches can run at the same time. `clock` says
 * when time is up; its work is not used. */
void desc_find_finish(const desc_values *values, desc_finish *search, desc_budget clock);
