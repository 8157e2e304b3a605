/* From a submission to its plugin, or to a rejection. */
#pragma once

#include "arena/intake/submissions/submission.h"

typedef struct built_submission {
    compiled
        product; /* a shared object that was handed in is its `plugin`; its `rejection` is unused */
    rejection rejection;
    bool is_library;
} built_submission;

/* Finds the strategy and reads or compiles it, and adds to the lists of files in `facts`. False
 * means that the arena failed. May be called from several threads. Free `result` in either case. */
bool submission_make_plugin(const submission *work, const submission_build *how,
                            built_submission *result, submission_facts *facts, desc_error *error);
void built_submission_free(built_submission *result);
