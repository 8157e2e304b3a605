/* Names for files that may share their last part. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct naming {
    const char *path;   /* or NULL, if the name is only the suffix */
    const char *suffix; /* such as ":effort=4" */
    bool has_no_ending; /* as a folder or a person has none, whatever dots are in the name */
    char *name; /* the result, for the caller to free; NULL for a repeat of an earlier item */
} naming;

/* A name is the file's name without its ending, then the suffix, made safe to print. Names that
 * would collide get their endings or enough of their folders to differ. */
void names_choose(naming *items, size_t count);
