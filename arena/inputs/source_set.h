/* An entrant's source files, in any language, as the database keeps them. */
#pragma once

#include "arena/base/digest.h"
#include "core/formats/file.h"

typedef struct named_text {
    char *name; /* from the entrant's folder */
    desc_bytes text;
} named_text;

typedef struct source_set {
    named_text *items; /* by name */
    size_t count;
} source_set;

/* Copies both. */
void source_set_add(source_set *files, const char *name, const desc_bytes *text);
void source_set_free(source_set *files);

/* Of the names and the texts. */
digest source_set_digest(const source_set *files);
