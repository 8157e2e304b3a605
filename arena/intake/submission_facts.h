/* What a run records of the way an entrant was handed in. */
#pragma once

#include "arena/base/memory.h"

typedef enum lateness { LATENESS_UNKNOWN, LATENESS_ON_TIME, LATENESS_LATE } lateness;

/* Files are named from the top of the submission. Runs of older releases have none. */
typedef struct submission_facts {
    lateness lateness;
    string_list files;    /* those that played, or that were tried before it was rejected */
    string_list left_out; /* all the others */
    /* Those of them that are the student's own strategies, and might have been meant to play. */
    string_list other_strategies;
    bool only_starter; /* what played is an unchanged starter, for want of any other code */
    char *team;        /* the same for students who handed it in together; otherwise NULL */
} submission_facts;

static inline void submission_facts_free(submission_facts *facts) {
    string_list_free(&facts->files);
    string_list_free(&facts->left_out);
    string_list_free(&facts->other_strategies);
    free(facts->team);
}
