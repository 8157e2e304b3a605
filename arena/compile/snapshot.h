/* A submission's sources and the files that they ask for, read once into memory. What is hashed and
 * what is compiled are then the same bytes, and the compiler need not see the user's folders. */
#pragma once

#include "arena/base/digest.h"
#include "arena/compile/owner.h"
#include "arena/compile/request.h"

typedef struct withheld_file {
    char *name; /* as the source spells it */
    const char *why;
} withheld_file;

typedef struct snapshot {
    owner owned;
    bool own_files_only;
    const char *provided; /* the folder that the course handed out, or NULL; borrowed */
    char *shown_folder;   /* what goes before a file's name to make the path that the user knows */
    source_file *files;
    size_t file_count, total_size;
    withheld_file *withheld;
    size_t withheld_count;
} snapshot;

/* Reads the units that the request names. False is a rejection. Free `sources` in either case. */
bool snapshot_take(snapshot *sources, const compile_request *request, desc_error *error);
/* The same, reading no file yet. */
bool snapshot_begin(snapshot *sources, const char *path, bool own_files_only, desc_error *error);
void snapshot_free(snapshot *sources);

/* Adds the file so named in `folder`, which is from the submission's, or lists it as withheld. One
 * that is not there is passed over. */
bool snapshot_add_if_own(snapshot *sources, const char *folder, const char *mention,
                         desc_error *error);

/* Each adds a file unless the name is taken: the provided folder's, if it has one; or a stub. */
bool snapshot_add_provided(snapshot *sources, const char *name, bool is_unit, desc_error *error);
void snapshot_add_stub(snapshot *sources, const char *name, const char *text);

/* Where headers are looked for: each folder from a unit's up to the submission's, and `include` in
 * it. Each is "" or ends in a slash. */
string_list snapshot_search_folders(const snapshot *sources);

/* Adds the submission's own files of these names. It is not known which file asks for one, so each
 * is looked for beside all of them, and in the search folders. False is a rejection. */
bool snapshot_add_named(snapshot *sources, const string_list *names, desc_error *error);

/* NULL if it holds none of that name. */
source_file *snapshot_file(const snapshot *sources, const char *name);

/* The same wherever the submission lies and whatever its units are called. */
digest snapshot_digest(const snapshot *sources);
