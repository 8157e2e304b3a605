#include "arena/intake/submissions/inventory.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "arena/base/path.h"
#include "arena/compile/owner.h"
#include "arena/intake/submissions/platform.h"

/* ---- Listing the files ---- */

static void add_other(inventory *all, item_kind kind, char *name) {
    item *added = APPEND(all->items, all->count);
    added->kind = kind;
    added->local = added->name = name;
}

char *inventory_local_name(const char *folder, const char *name) {
    char *path = path_join(folder, name), target[NAME_MAX + 1] = "";
    bool is_link = readlink(path, target, NAME_MAX) > 0 && !strchr(target, '/');
    free(path);
    return is_link && name_is_copy_of(target, name) ? string_copy(target) : string_copy(name);
}

static bool is_second_name(const char *folder, const char *name) {
    char *local = inventory_local_name(folder, name);
    bool differs = strcmp(local, name) != 0;
    free(local);
    return differs;
}

static item_kind kind_of(const char *path) {
    return is_unit_name(path)                        ? ITEM_UNIT
           : language_of(path)                       ? ITEM_SCRIPT
           : path_has_ending(path, ".so")            ? ITEM_LIBRARY
           : is_archive(path) && !path_is_link(path) ? ITEM_ARCHIVE
                                                     : ITEM_OTHER;
}

/* `local` is "" or ends in a slash. */
static void add_folder(inventory *all, size_t where, const char *folder, const char *local,
                       int depth) {
    string_list paths = {0};
    desc_error error;
    if (!folder_list_all(folder, &paths, &error) && !all->whole.rejection) {
        all->whole.rejection = string_copy(error.message);
    }
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        bool is_folder = path_is_folder(path) && !path_is_link(path);
        bool is_clutter = name_is_clutter(path_name(path));
        char *inner = string_format("%s%s%s", local, path_name(path), is_folder ? "/" : "");
        if (is_folder && !is_clutter && depth < MAX_FOLDER_DEPTH && !folder_is_of_tool(path)) {
            add_folder(all, where, path, inner, depth + 1);
        } else if (!is_second_name(folder, path_name(path))) {
            item *added = APPEND(all->items, all->count);
            *added = (item){is_folder || is_clutter ? ITEM_OTHER : kind_of(path),
                            string_format("%s%s", all->whole.places[where].prefix, inner),
                            string_copy(path), where, .is_earlier = false};
            added->local = added->name + strlen(all->whole.places[where].prefix);
        }
        free(inner);
    }
    string_list_free(&paths);
}

static void add_place(inventory *all, const char *folder, const char *prefix, int nesting) {
    submission_add_place(&all->whole, folder, prefix, nesting);
    add_folder(all, all->whole.place_count - 1, folder, "", 0);
}

/* `file` has the prefix for its members. */
static bool open_archive(inventory *all, const file_place *file, const char *name, scratch *space,
                         bool *opened, desc_error *error) {
    unpacked out = {0};
    bool ok = true;
    if (file->nesting >= MAX_ARCHIVE_NESTING) {
        out.rejection =
            string_format("archives nest deeper than the limit of %d", MAX_ARCHIVE_NESTING);
    } else if (all->archives++ >= MAX_ARCHIVES) {
        out.rejection = string_format("there are more archives than the limit of %d", MAX_ARCHIVES);
    } else {
        ok = archive_unpack(file->path, &all->used, space, &out, error);
    }
    if (out.folder) {
        string_list_add(&all->unpacked, string_copy(out.folder));
    }
    *opened = ok && !out.rejection;
    if (*opened) {
        add_place(all, out.folder, file->prefix, file->nesting + 1);
        for (size_t i = 0; i < out.skipped.count; i++) {
            add_other(all, ITEM_OTHER, string_format("%s%s", file->prefix, out.skipped.items[i]));
        }
    } else if (ok && !all->unopened) {
        all->unopened = string_format("%s cannot be opened: %s", name, out.rejection);
    }
    unpacked_free(&out);
    return ok;
}

/* The members of one are items in their turn. An earlier upload stays closed. */
static bool open_archives(inventory *all, const string_list *earlier, scratch *space,
                          desc_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < all->count; i++) {
        item each = all->items[i];
        all->items[i].is_earlier = string_list_has(earlier, each.name);
        if (each.kind == ITEM_ARCHIVE && !all->items[i].is_earlier) {
            file_place file = {each.path, string_format("%s/", each.name),
                               all->whole.places[each.place].nesting};
            bool opened;
            ok = open_archive(all, &file, each.name, space, &opened, error);
            all->items[i].kind = opened ? ITEM_OPENED : ITEM_UNOPENED;
            free(file.prefix);
        }
    }
    return ok;
}

bool inventory_take(inventory *all, const submission *work, scratch *space, desc_error *error) {
    *all = (inventory){0};
    bool ok = true;
    for (const file_place *each = work->places; ok && each < work->places + work->place_count;
         each++) {
        bool opened = true;
        if (is_archive(each->path)) {
            ok = open_archive(all, each, path_name(each->path), space, &opened, error);
        } else {
            add_place(all, each->path, each->prefix, each->nesting);
        }
        if (!opened) {
            add_other(all, ITEM_UNOPENED, string_copy(path_name(each->path)));
        }
    }
    return ok && open_archives(all, &work->earlier, space, error);
}

void item_free(item *each) {
    free(each->name);
    free(each->path);
    free(each->compile_error);
    free(each->messages);
    symbols_free(&each->symbols);
    string_list_free(&each->reaches);
}

void inventory_free(inventory *all) {
    for (size_t i = 0; i < all->count; i++) {
        item_free(&all->items[i]);
    }
    for (size_t i = 0; i < all->unpacked.count; i++) {
        tree_remove(AT_FDCWD, all->unpacked.items[i]);
    }
    string_list_free(&all->unpacked);
    submission_free(&all->whole);
    free(all->items);
    free(all->unopened);
}

/* ---- Sets of items ---- */

item_set items_all(const inventory *all) {
    item_set found = {0};
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].kind != ITEM_OPENED) {
            *APPEND(found.items, found.count) = &all->items[i];
        }
    }
    return found;
}

static item_set filter(const item_set *from, item_test *test, const void *context, bool wanted) {
    item_set found = {0};
    for (size_t i = 0; i < from->count; i++) {
        if (test(from->items[i], context) == wanted) {
            *APPEND(found.items, found.count) = from->items[i];
        }
    }
    return found;
}

item_set items_where(const item_set *from, item_test *test, const void *context) {
    return filter(from, test, context, true);
}

bool items_any(const item_set *from, item_test *test, const void *context) {
    for (size_t i = 0; i < from->count; i++) {
        if (test(from->items[i], context)) {
            return true;
        }
    }
    return false;
}

bool items_have(const item_set *set, const item *wanted) {
    for (size_t i = 0; i < set->count; i++) {
        if (set->items[i] == wanted) {
            return true;
        }
    }
    return false;
}

static void narrow(item_set *set, item_set kept) {
    if (kept.count > 0) {
        free((void *)set->items);
        *set = kept;
    }
}

void items_prefer(item_set *set, item_test *test, const void *context) {
    narrow(set, filter(set, test, context, true));
}

void items_avoid(item_set *set, item_test *test, const void *context) {
    narrow(set, filter(set, test, context, false));
}

char *items_named(const item_set *set) {
    string_list names = {allocate(set->count, sizeof(char *)), set->count};
    for (size_t i = 0; i < set->count; i++) {
        names.items[i] = set->items[i]->name;
    }
    char *text = string_list_summary(&names);
    free((void *)names.items);
    return text;
}

/* ---- What a name or a place tells ---- */

/* The patterns end in NULL. */
static bool matches_any(const char *text, const char *const *patterns, int flags) {
    while (*patterns && fnmatch(*patterns, text, flags) != 0) {
        patterns++;
    }
    return *patterns != NULL;
}

bool name_is_of_test(const char *path) {
    static const char *const patterns[] = {"[Tt]est*", "TEST*",      "*[-_]test*",
                                           "*Test*",   "conftest.*", NULL};
    return matches_any(path_name(path), patterns, 0);
}

static bool is_in_folder(const item *each, const char *const *patterns) {
    char *parts = string_copy(each->local);
    bool found = false;
    for (char *rest = parts, *part; (part = strsep(&rest, "/")) && rest;) {
        found |= matches_any(part, patterns, FNM_CASEFOLD);
    }
    free(parts);
    return found;
}

bool item_is_in_tests(const item *each, const void *unused) {
    (void)unused;
    return is_in_folder(each, (const char *const[]){"test", "tests", NULL});
}

bool item_is_in_build(const item *each, const void *unused) {
    (void)unused;
    return is_in_folder(each, (const char *const[]){"build", "cmake-build-*", NULL});
}

bool item_is_reached_from(const item *each, const void *set) {
    const item_set *others = set;
    for (size_t i = 0; i < others->count; i++) {
        const item *other = others->items[i];
        if (other->place == each->place && string_list_search(&other->reaches, each->local)) {
            return true;
        }
    }
    return false;
}
