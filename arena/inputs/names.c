#include "arena/inputs/names.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/base/safe_text.h"

typedef struct candidate {
    naming *item;
    char *full;  /* the resolved path, ending in the file's own name even if that is a link */
    int folders; /* how many of them the name shows */
    bool ending;
} candidate;

/* Beneath the working folder a path starts there, so that names do not depend on where that is. */
static char *shortest_path(const char *path, const char *working) {
    char *full = path_full(path);
    size_t length = working ? strlen(working) : 0;
    if (length > 0 && strncmp(full, working, length) == 0 && full[length] == '/') {
        memmove(full, full + length + 1, strlen(full + length));
    }
    return full;
}

char *name_of_file(const char *path) {
    char *stem = path_stem(path);
    if (path_has_ending(stem, ".tar")) {
        *strrchr(stem, '.') = '\0';
    }
    return stem;
}

static void compose(candidate *each) {
    const char *file = path_name(each->full);
    const char *start = file;
    for (int i = 0; i < each->folders && start > each->full; i++) {
        for (start--; start > each->full && start[-1] != '/';) {
            start--;
        }
    }
    char *last = each->ending || each->item->has_no_ending ? string_copy(file) : name_of_file(file);
    char *raw = string_format("%.*s%s%s", (int)(file - start), start, last,
                              each->item->path ? "" : each->item->fixed);
    free(each->item->name);
    each->item->name = safe_line(raw);
    free(raw);
    free(last);
}

static int compare_shown(const candidate *a, const candidate *b) {
    int order = strcmp(a->item->name, b->item->name);
    return order ? order : strcmp(a->item->suffix, b->item->suffix);
}

static int by_name(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    int order = compare_shown(a, b);
    order = order ? order : strcmp(a->full, b->full);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

static bool in_same_folder(const candidate *a, const candidate *b) {
    size_t length = (size_t)(path_name(a->full) - a->full);
    return length == (size_t)(path_name(b->full) - b->full) && !strncmp(a->full, b->full, length);
}

/* Lengthens the names of a group that collides. False if there is nothing left to add. */
static bool lengthen(candidate *group, size_t count) {
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        candidate *each = &group[i];
        bool has_twin = (i > 0 && in_same_folder(each, each - 1)) ||
                        (i + 1 < count && in_same_folder(each, each + 1));
        if (has_twin && !each->ending) {
            each->ending = changed = true;
        } else if ((size_t)each->folders < strlen(each->full)) {
            each->folders++;
            changed = true;
        }
        compose(each);
    }
    return changed;
}

static bool resolve_collisions(candidate *all, size_t count) {
    bool changed = false;
    qsort(all, count, sizeof *all, by_name);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_shown(&all[end], &all[first]) == 0) {
            end++;
        }
        if (end - first > 1 && !lengthen(&all[first], end - first)) {
            /* Only names that differ in what safe_line spells out come this far. */
            for (size_t i = first + 1; i < end; i++) {
                string_append(&all[i].item->name, " (%zu)", i - first + 1);
            }
        } else {
            changed |= end - first > 1;
        }
    }
    return changed;
}

static size_t drop_repeats(candidate *all, size_t count) {
    size_t kept = 0;
    qsort(all, count, sizeof *all, by_name);
    for (size_t i = 0; i < count; i++) {
        if (kept > 0 && strcmp(all[i].full, all[kept - 1].full) == 0 &&
            compare_shown(&all[i], &all[kept - 1]) == 0) {
            free(all[i].full);
            free(all[i].item->name);
            all[i].item->name = NULL;
        } else {
            all[kept++] = all[i];
        }
    }
    return kept;
}

void names_choose(naming *items, size_t count) {
    candidate *all = allocate(count, sizeof *all);
    char *working = realpath(".", NULL);
    for (size_t i = 0; i < count; i++) {
        const char *path = items[i].path;
        items[i].name = NULL;
        all[i] = (candidate){.item = &items[i],
                             .full = path ? shortest_path(path, working) : string_copy("")};
        compose(&all[i]);
    }
    count = drop_repeats(all, count);
    while (resolve_collisions(all, count)) {
    }
    for (size_t i = 0; i < count; i++) {
        free(all[i].full);
    }
    free(working);
    free(all);
}
