#include "arena/inputs/submissions/inventory.h"

#include <fcntl.h>
#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/compile/owner.h"

static void add_other(inventory *all, char *name) {
    APPEND(all->items, all->count)->name = name;
}

static item_kind kind_of(const char *path) {
    return is_unit_name(path)                        ? ITEM_UNIT
           : language_of(path)                       ? ITEM_SCRIPT
           : path_has_ending(path, ".so")            ? ITEM_LIBRARY
           : is_archive(path) && !path_is_link(path) ? ITEM_ARCHIVE
                                                     : ITEM_OTHER;
}

/* What a tool has filled with other people's sources and libraries. */
static bool is_tools_folder(const char *path) {
    const char *name = path_name(path);
    char *marker = path_join(path, "pyvenv.cfg");
    bool found = strcmp(name, "CMakeFiles") == 0 || strcmp(name, "node_modules") == 0 ||
                 strcmp(name, "__pycache__") == 0 || path_exists(marker);
    free(marker);
    return found;
}

/* `local` is "" or ends in a slash. */
static void add_folder(inventory *all, size_t where, const char *folder, const char *local,
                       int depth) {
    string_list entries = {0};
    desc_error error;
    if (!folder_list_all(folder, &entries, &error) && !all->whole.refusal) {
        all->whole.refusal = string_copy(error.message);
    }
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        bool is_folder = path_is_folder(path) && !path_is_link(path);
        bool is_clutter = name_is_clutter(path_name(path));
        char *inner = string_format("%s%s%s", local, path_name(path), is_folder ? "/" : "");
        if (is_folder && !is_clutter && depth < MAX_FOLDER_DEPTH && !is_tools_folder(path)) {
            add_folder(all, where, path, inner, depth + 1);
        } else {
            item *added = APPEND(all->items, all->count);
            *added = (item){is_folder || is_clutter ? ITEM_OTHER : kind_of(path),
                            string_format("%s%s", all->whole.places[where].prefix, inner),
                            string_copy(path), where, .is_surveyed = false};
            added->local = added->name + strlen(all->whole.places[where].prefix);
        }
        free(inner);
    }
    string_list_free(&entries);
}

static void add_place(inventory *all, const char *folder, const char *prefix, int nesting) {
    submission_add_place(&all->whole, folder, prefix, nesting);
    add_folder(all, all->whole.place_count - 1, folder, "", 0);
}

/* Includes are looked for from the top of a place, so that is inside any wrapping folders. */
static void add_unwrapped(inventory *all, const char *folder, const char *prefix, int nesting) {
    char *inner = folder_wrapped_in(folder);
    if (!inner) {
        add_place(all, folder, prefix, nesting);
        return;
    }
    string_list entries = {0};
    desc_error unused;
    folder_list_all(folder, &entries, &unused);
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        char *name =
            string_format("%s%s%s", prefix, path_name(path), path_is_folder(path) ? "/" : "");
        if (strcmp(path, inner) == 0) {
            add_unwrapped(all, inner, name, nesting);
            free(name);
        } else {
            add_other(all, name);
        }
    }
    string_list_free(&entries);
    free(inner);
}

/* `file` has the prefix for its members. */
static bool open_archive(inventory *all, const file_place *file, const char *name, scratch *space,
                         bool *opened, desc_error *error) {
    unpacked out = {0};
    bool ok = true;
    if (file->nesting >= MAX_ARCHIVE_NESTING) {
        out.problem =
            string_format("archives nest deeper than the limit of %d", MAX_ARCHIVE_NESTING);
    } else if (all->archives++ >= MAX_ARCHIVES) {
        out.problem = string_format("there are more archives than the limit of %d", MAX_ARCHIVES);
    } else {
        ok = archive_unpack(file->path, &all->used, space, &out, error);
    }
    if (out.folder) {
        string_list_add(&all->unpacked, string_copy(out.folder));
    }
    *opened = ok && !out.problem;
    if (*opened) {
        add_unwrapped(all, out.folder, file->prefix, file->nesting + 1);
        for (size_t i = 0; i < out.skipped.count; i++) {
            add_other(all, string_format("%s%s", file->prefix, out.skipped.items[i]));
        }
    } else if (ok && !all->unopened) {
        all->unopened = string_format("%s cannot be opened: %s", name, out.problem);
    }
    unpacked_free(&out);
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
            add_other(all, string_copy(path_name(each->path)));
        }
    }
    return ok;
}

bool inventory_open_archives(inventory *all, scratch *space, desc_error *error) {
    bool ok = true;
    for (size_t i = 0, count = all->count; ok && i < count; i++) {
        item each = all->items[i];
        if (each.kind == ITEM_ARCHIVE) {
            file_place file = {each.path, string_format("%s/", each.name),
                               all->whole.places[each.place].nesting};
            bool opened;
            ok = open_archive(all, &file, each.name, space, &opened, error);
            all->items[i].kind = opened ? ITEM_OPENED : ITEM_OTHER;
            free(file.prefix);
        }
    }
    return ok;
}

void item_free(item *each) {
    free(each->name);
    free(each->path);
    free(each->failure);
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

item_set items_of_kind(const inventory *all, item_kind kind) {
    item_set found = {0};
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].kind == kind) {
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
