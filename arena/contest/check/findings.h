/* What `desc check` concludes, a line for each check. */
#pragma once

#include "arena/contest/check/trials.h"

typedef struct check_line {
    const char *name;
    bool passed;
    bool is_warning; /* it passed, but its detail needs attention */
    char *detail;
    const trial *culprit; /* the match that shows a failure, if one does */
    const char *cause;    /* of a fault in it, without the move; otherwise NULL */
} check_line;

typedef struct findings {
    check_line *lines;
    size_t count;
} findings;

void findings_on_loading(findings *found, const entrant *vetted);
void findings_on_trials(findings *found, const trial_list *trials);
void findings_free(findings *found);
