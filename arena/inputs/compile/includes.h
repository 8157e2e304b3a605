/* Asking the compiler what an entrant's units include.
 *
 * It sees only the snapshot, and with -M -MG lists both the files that it read and those that it
 * missed. Those that are the entrant's own are added, and it is asked again until nothing is new.
 * Its answers are cached, so an unchanged entrant starts no process. */
#pragma once

#include "arena/inputs/compile/recipe.h"

typedef struct includes_problem {
    desc_error refusal; /* its message is set if the entrant's files break a limit */
    job_result failure; /* `said.data` is set if the compiler gave up before it made a list */
} includes_problem;

/* Completes `sources`. A unit that another includes is then a unit no more. False means that the
 * arena failed. Free `problem->failure` in either case. */
bool includes_gather(const recipe *how, snapshot *sources, includes_problem *problem,
                     desc_error *error);
