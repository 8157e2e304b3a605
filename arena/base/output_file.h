/* Output files that appear whole or not at all. One may be open at a time. */
#pragma once

#include <stdio.h>

#include "core/base/error.h"

typedef struct output_file {
    FILE *stream;
    const char *name; /* borrowed */
    char *target, *draft;
} output_file;

/* Notes a file that this command reads or is given, so that no output replaces it under any of its
 * names. Anything but a plain file is passed over. May be called from any thread. */
void output_protect(const char *input);
/* Fails if `path` is such a file, or a database. */
bool output_check(const char *path, desc_error *error);

/* Checks the path first. Writes go to a draft beside `path`. "-" is standard output; a device or
 * pipe is written to directly. A successful open must be followed by a commit or a discard. */
bool output_open(output_file *file, const char *path, desc_error *error);

/* Checks every write made, and puts the draft in the place of any old file. */
bool output_commit(output_file *file, desc_error *error);
void output_discard(output_file *file);

/* All three steps, for text that is at hand. */
bool output_write(const char *path, const char *text, desc_error *error);
