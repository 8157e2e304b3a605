/* Forgetting a competitor or a run in every place that desc has kept it: the database, the shards
 * in its .desc folder, and the build cache. */
#pragma once

#include "arena/store/forget.h"

typedef struct forgotten_in {
    char *file;
    forgotten gone;
} forgotten_in;

typedef struct forgetting {
    const char *name, *run; /* one of them is NULL */
    forgotten_in *files;    /* set: those that something went from */
    size_t file_count;
    bool was_resumed; /* set: the same request had been interrupted, and is now finished */
} forgetting;

/* Waits until no other command uses the files. It is a failure that there is no such thing. Free
 * `work` in either case. */
bool forget_everywhere(const char *db_path, forgetting *work, desc_error *error);
void forgetting_free(forgetting *work);
