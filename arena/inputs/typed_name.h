/* What a user types for a strategy, NAME[@VERSION][:KEY=VALUE]..., in its parts. This is the only
 * place that takes such a text apart. */
#pragma once

#include <stdbool.h>

typedef struct typed_name {
    char *head;    /* NAME[@VERSION]: a name may have an @ of its own, so this is tried first */
    char *name;    /* what stands before the last @ */
    char *version; /* what follows it; NULL if there is none */
    char *params;  /* as in ":depth=3:width=0.5", or "" */
} typed_name;

/* A file's name may hold ':', '=' and '@' too, so parts are taken off only until `is_known` says
 * that what is left is a name. It may be NULL. */
typed_name typed_name_parse(const char *text, bool (*is_known)(const char *, const void *),
                            const void *context);
typed_name typed_name_copy(const typed_name *parts);
void typed_name_free(typed_name *parts);
