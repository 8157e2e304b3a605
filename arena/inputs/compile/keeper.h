/* The process that looks after a job; job.h has the picture. */
#pragma once

#include <sys/types.h>

#include "arena/inputs/compile/job.h"

/* What the keeper needs besides the job. It takes over the descriptors. */
typedef struct keeper_orders {
    pid_t arena;
    char *scratch; /* a template for mkdtemp */
    int said, product, report;
} keeper_orders;

typedef enum keeper_step { STEP_NONE, STEP_SCRATCH, STEP_CONFINE, STEP_START } keeper_step;

/* Written to `report` once nothing of the job is left. */
typedef struct keeper_report {
    job_ending ending;
    keeper_step failed_step;
    int error_number;
} keeper_report;

/* For a child just forked with all signals blocked. SIGTERM ends the job early. */
_Noreturn void keeper_run(const job *work, keeper_orders orders);
