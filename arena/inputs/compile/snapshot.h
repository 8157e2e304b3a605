/* An entrant's sources and the files that they ask for, read once into memory. What is hashed and
 * what is compiled are then the same bytes, and the compiler need not see the user's folders. */
#pragma once

#include "arena/base/digest.h"
#include "arena/inputs/compile/owner.h"
#include "core/formats/file.h"

/* Where a folder's headers are looked for last, as its own Makefile would have it. */
#define HEADER_FOLDER "include"

enum { MAX_SOURCE_FILES = 1000, MAX_SOURCE_MIB = 16 };

typedef struct source_file {
    char *name; /* from the entrant's folder */
    desc_bytes text;
    digest hash;     /* of the text */
    bool is_unit;    /* given to the compiler, rather than included */
    bool is_outside; /* not beneath the folder: hashed, but read by the compiler where it lies */
} source_file;

typedef struct withheld_file {
    char *name; /* as the source spells it */
    const char *objection;
} withheld_file;

typedef struct snapshot {
    owner entrant;
    bool own_files_only;
    char *shown_folder; /* what goes before a file's name to make the path that the user knows */
    source_file *files;
    size_t file_count, total_size;
    withheld_file *withheld;
    size_t withheld_count;
} snapshot;

/* Reads the units of `path`, a source file or a folder; of a folder only `units`, unless that is
 * NULL. A failure is the entrant's. Free `sources` in either case. */
bool snapshot_take(snapshot *sources, const char *path, const string_list *units,
                   bool own_files_only, desc_error *error);
/* The same, reading no file yet. */
bool snapshot_begin(snapshot *sources, const char *path, bool own_files_only, desc_error *error);
void snapshot_free(snapshot *sources);

/* Adds the file so named in `folder`, which is from the entrant's, or lists it as withheld. One
 * that is not there is passed over. */
bool snapshot_add_if_own(snapshot *sources, const char *folder, const char *mention,
                         desc_error *error);

/* Adds the entrant's own files of these names. It is not known which file asks for one, so each is
 * looked for beside all of them, and at the top of the folder. A failure is the entrant's. */
bool snapshot_add_named(snapshot *sources, const string_list *names, desc_error *error);

/* NULL if it holds none of that name. */
source_file *snapshot_file(const snapshot *sources, const char *name);

/* The same wherever the entrant lies and whatever its units are called. */
digest snapshot_digest(const snapshot *sources);
