/* Asking the compiler what a submission's units include.
 *
 * It sees only the snapshot, and with -M -MG lists both the files that it read and those that it
 * missed. Those that are the submission's own are added, and it is asked again until nothing is
 * new. Its answers are cached, so an unchanged submission starts no process. */
#pragma once

#include "arena/compile/recipe.h"

typedef struct includes_halt {
    desc_error rejection;  /* its message is set if the submission's files break a limit */
    job_result failed_run; /* `said.data` is set if the compiler gave up before it made a list */
} includes_halt;

/* Completes `sources`. A unit that another includes is then a unit no more. False means that the
 * arena failed. Free `halt->failed_run` in either case. */
bool includes_gather(const recipe *how, snapshot *sources, includes_halt *halt, desc_error *error);
