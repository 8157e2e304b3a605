/* What a run keeps of its configuration for `desc grade`. */
#pragma once

#include "arena/inputs/config/config.h"
#include "arena/store/store.h"

typedef struct run_grading {
    mark_scale scale;           /* may be empty */
    double late_penalty;        /* in percent */
    string_list decision_files; /* the [student] sections themselves are not stored */
    char *provided;             /* or NULL */
} run_grading;

/* All but the scale, which record_run has stored. */
bool run_grading_record(store *db, int64_t run, const config *given, desc_error *error);

/* Free `found` in either case. */
bool run_grading_recall(store *db, int64_t run, run_grading *found, desc_error *error);
void run_grading_free(run_grading *kept);
