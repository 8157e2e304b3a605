/* The languages that a submission may be written in, in one table. */
#pragma once

#include "arena/base/memory.h"

/* In a folder that mixes compiled languages, the compiler of the last one links. */
typedef enum language_id { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_PYTHON, LANGUAGE_COUNT } language_id;

/* Each list ends in NULL. */
typedef struct language {
    const char *name;
    const char *const *endings; /* of sources; the first is the usual one */
    const char *template;       /* for `desc new`; it calls itself "template" with that ending */
    const char *packages;       /* what to install */
    bool is_optional; /* without its tools its submissions are rejected, and the others play */

    /* The rest is for a compiled language, and otherwise NULL. */
    const char *compiler_variable, *default_compiler;
    const char *const *header_endings;
    const char *compiler_name; /* of the language, after -x */
    const char *flags;
    const char *const *flags_if_known; /* each is given only to a compiler that takes it */
    const char
        *sanitizer_preload; /* a library whose functions AddressSanitizer looks up at start */
} language;

extern const language languages[LANGUAGE_COUNT];

/* By a source's ending, in any letter case. NULL for any other file. */
const language *language_of(const char *path);

/* Whether it has the ending of any source, of a compiled language's, or of a header. */
bool is_source_name(const char *path);
bool is_unit_name(const char *path);
bool is_header_name(const char *path);
