/* An archive's table of contents, and which of its members are to be written. */
#pragma once

#include <stdint.h>

#include "arena/base/memory.h"

/* One submission's part of the archive. */
typedef struct share {
    char *path;
    int64_t bytes, files;
    bool is_rejected;
} share;

typedef struct member {
    char *path; /* relative, and without "." or ".."; NULL if it is not to be written */
    int64_t size;
    bool is_folder;
    share *share; /* in an archive of many */
} member;

typedef struct member_list {
    member *items;
    size_t count;
} member_list;

/* A member's name as such a path, for the caller to free. NULL if it leads outside, or is too long
 * or too deep. */
char *member_path(const char *name);

/* Gives each member the share of the file or folder at the top that it lies in. Folders that wrap
 * the whole archive are looked into. The shares last as long as the program. */
void members_share_out(member_list *all);
