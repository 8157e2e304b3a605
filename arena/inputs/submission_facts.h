/* What a run records of the way an entrant was handed in. */
#pragma once

#include "arena/base/memory.h"

typedef enum lateness { LATENESS_UNKNOWN, LATENESS_ON_TIME, LATENESS_LATE } lateness;

/* Files are named from the top of the submission. Runs of older releases have none. */
typedef struct submission_facts {
    char *student_id; /* the course platform's, or NULL */
    lateness lateness;
    string_list files;    /* those that played, or that were tried before it was rejected */
    string_list left_out; /* all the others */
} submission_facts;

static inline void submission_facts_free(submission_facts *facts) {
    free(facts->student_id);
    string_list_free(&facts->files);
    string_list_free(&facts->left_out);
}
