/* A submission's source files, in any language, as the database keeps them. */
#pragma once

#include "arena/base/digest.h"
#include "core/formats/file.h"

enum { MAX_SOURCE_FILES = 1000, MAX_SOURCE_MIB = 16 };

/* One file of a build. */
typedef struct source_file {
    char *name; /* from the submission's folder */
    desc_bytes text;
    digest hash;     /* of the text */
    bool is_unit;    /* given to the compiler, rather than included */
    bool is_outside; /* not beneath the folder: hashed, but read by the compiler where it lies */
    bool is_stub;    /* written by the arena, to include another under this name */
} source_file;

typedef struct named_text {
    char *name; /* from the submission's folder */
    desc_bytes text;
} named_text;

typedef struct source_set {
    named_text *items; /* by name */
    size_t count;
} source_set;

/* Reads a file as a compiler is given it. The ending of `name` tells whether it is text. */
bool source_read(const char *path, const char *name, desc_bytes *text, desc_error *error);

/* Copies both. */
void source_set_add(source_set *files, const char *name, const desc_bytes *text);
void source_set_free(source_set *files);

/* Of the names and the texts. */
digest source_set_digest(const source_set *files);
