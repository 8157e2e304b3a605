#include "arena/intake/unpacker/members.h"

#include <limits.h>
#include <search.h>
#include <string.h>

#include "arena/base/path.h"

enum { MAX_PATH_BYTES = 1024, MAX_PATH_PARTS = 64 };

char *member_path(const char *name) {
    char *parts = string_copy(name), *path = string_copy("");
    bool ok = name[0] != '/' && strlen(name) <= MAX_PATH_BYTES;
    int depth = 0;
    for (char *rest = parts, *part; ok && (part = strsep(&rest, "/"));) {
        if (*part && strcmp(part, ".") != 0) {
            string_append(&path, "%s%s", depth++ ? "/" : "", part);
        }
        ok = strcmp(part, "..") != 0 && strlen(part) <= NAME_MAX && depth <= MAX_PATH_PARTS;
    }
    free(parts);
    if (!ok) {
        free(path);
    }
    return ok ? path : NULL;
}

static bool is_clutter(const char *path) {
    char *parts = string_copy(path);
    bool found = false;
    for (char *rest = parts, *part; (part = strsep(&rest, "/"));) {
        found |= name_is_clutter(part);
    }
    free(parts);
    return found;
}

/* The length of the folders, with their last slash, that all files lie in. */
static size_t wrapper_length(const member_list *all) {
    const char *first = NULL;
    size_t length = 0;
    for (const member *each = all->items; each < all->items + all->count; each++) {
        if (!each->path || each->is_folder || is_clutter(each->path)) {
            continue;
        }
        if (!first) {
            first = each->path;
            length = strlen(first);
        }
        while (length > 0 &&
               (first[length - 1] != '/' || strncmp(first, each->path, length) != 0)) {
            length--;
        }
    }
    return length;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const share *)a)->path, ((const share *)b)->path);
}

void members_share_out(member_list *all) {
    static void *shares;
    size_t wrapper = wrapper_length(all);
    for (member *each = all->items; each < all->items + all->count; each++) {
        if (!each->path) {
            continue;
        }
        size_t start = strnlen(each->path, wrapper);
        share *fresh = allocate(1, sizeof *fresh);
        fresh->path = bytes_copy(each->path, start + strcspn(each->path + start, "/"));
        each->share = *(share **)must(tsearch(fresh, &shares, by_path));
        if (each->share != fresh) {
            free(fresh->path);
            free(fresh);
        }
        each->share->bytes += each->size;
        each->share->files++;
    }
}
