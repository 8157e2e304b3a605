/* Names for files that may share their last part.
 *
 * A name is the file's without its ending. Two that would collide get their endings, or enough
 * of their paths to differ. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct naming {
    const char *path;   /* or NULL, if the name is `fixed` */
    const char *fixed;  /* or NULL */
    const char *suffix; /* that will follow the name, such as ":effort=4" */
    bool has_no_ending; /* as a folder or a person has none, whatever dots are in the name */
    char *name; /* the result, for the caller to free; NULL for a repeat of an earlier item */
} naming;

/* A file's name without its ending, for the caller to free. Both endings of alice.tar.gz go. */
char *name_of_file(const char *path);

/* A name is that, made safe to print. Names that would collide, suffixes and all, get their endings
 * or enough of their folders to differ. */
void names_choose(naming *items, size_t count);
