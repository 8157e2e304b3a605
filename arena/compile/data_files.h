/* The files that a folder's Python code may read in a match.
 *
 * All come along, however the code arrives at their names. But a document, an archive or a saved
 * replay comes only if the code names it or its folder, so that it makes no new version. A file
 * that does not fit is withheld, and is never a reason to reject. */
#pragma once

#include "arena/compile/snapshot.h"

typedef struct data_file {
    char *name;           /* from the submission's folder */
    desc_bytes bytes;     /* none if it is withheld */
    const char *withheld; /* why, or NULL */
} data_file;

typedef struct data_files {
    data_file *items; /* by name */
    size_t count;
    size_t read, size; /* the number and the bytes of those that are not withheld */
} data_files;

/* `code` has all of the modules. A single file has no data. What lies in `other_folders`, which may
 * be NULL, comes to lie beside the main file, unless that place is taken. */
data_files data_files_gather(const snapshot *code, const string_list *other_folders);
void data_files_free(data_files *data);
