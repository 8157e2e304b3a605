/* Which files are a submission's own. A folder owns all that lies in it. A single file shares its
 * folder, perhaps with classmates and grids, so it owns only the headers or modules there and below
 * that do not belong to another submission. */
#pragma once

#include "arena/base/memory.h"

enum { MAX_FOLDER_DEPTH = 8 };

typedef struct owner {
    char *folder; /* absolute, and free of symbolic links */
    char *file;   /* the name of the one source in it, or NULL if the folder is the submission */
} owner;

/* The rest of `path` if it lies beneath `folder`, or else NULL. */
const char *path_beneath(const char *folder, const char *path);

/* NULL if the file is the submission's own, or else a static phrase on why not, as in "it is ...".
 * `real_path` is absolute and free of symbolic links. */
const char *owner_why_foreign(const owner *owned, const char *real_path);

/* A shared object, or a source in any language but for a script that is no strategy. */
bool is_submission_name(const char *path);
/* Such a file, or a folder that holds one. */
bool is_submission(const char *path);

/* Adds the paths of the files that are `wanted`, or of all for NULL, down to MAX_FOLDER_DEPTH.
 * Links to folders are not followed. */
bool folder_find(const char *folder, bool (*wanted)(const char *path), string_list *paths,
                 desc_error *error);
/* The same, down to `depth` sub-folders. */
bool folder_find_within(const char *folder, int depth, bool (*wanted)(const char *path),
                        string_list *paths, desc_error *error);
