/* Playing many numbered matches on several workers, with a progress bar. */
#ifndef ARENA_CONTEST_BATCH_H
#define ARENA_CONTEST_BATCH_H

#include "arena/match/match.h"

typedef struct finished_match {
    size_t index;
    match_result result;
} finished_match;

typedef struct batch {
    const sandbox *box;
    int jobs;
    size_t count;
    void *context;
    /* Called from any thread. */
    match_order (*order)(void *context, size_t index);
    /* Called from the caller's thread, a few times a second, with matches in no fixed order. Their
     * results are freed afterwards; to keep one, copy it and zero the original. */
    bool (*deliver)(void *context, finished_match *matches, size_t count, desc_error *error);
} batch;

/* After an interrupt or a failure, what had finished is still delivered. */
bool batch_play(const batch *work, desc_error *error);

#endif
