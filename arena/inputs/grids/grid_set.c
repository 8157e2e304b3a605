#include "arena/inputs/grids/grid_set.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/bundled.h"
#include "arena/inputs/names.h"
#include "core/formats/grid_file.h"

static bool add_folder(const char *folder, string_list *paths, desc_error *error) {
    string_list entries = {0};
    size_t before = paths->count;
    bool ok = folder_list(folder, &entries, error);
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i]; /* a broken link is kept, to be complained of */
        if (path_has_ending(path, ".grid") && (path_is_plain_file(path) || !path_exists(path))) {
            string_list_add(paths, string_copy(path));
        }
    }
    string_list_free(&entries);
    return ok && (paths->count > before ||
                  desc_fail_at(error, folder, 0, 0,
                               "this folder has no *.grid files; `desc gen` makes some"));
}

static bool fail_not_found(const char *name, const char *path, desc_error *error) {
    if (strpbrk(name, "/.")) {
        return desc_fail_at(error, path, 0, 0, "no such file or folder");
    }
    suggestion hint = {.typed = name};
    bundled_offer_names(BUNDLED_GRIDS, &hint);
    desc_error_set(error, "'%s' is neither a file nor a bundled grid", name);
    return suggestion_fail(&hint, "those are", error);
}

static bool add_mention(const mention *wanted, string_list *paths, desc_error *error) {
    char *path = path_join(wanted->folder, wanted->text);
    char *bundled = bundled_find(BUNDLED_GRIDS, wanted->text);
    bool ok = true;
    if (path_is_folder(path)) {
        ok = add_folder(path, paths, error);
    } else if (path_exists(path) || bundled) {
        string_list_add(paths, string_copy(path_exists(path) ? path : bundled));
    } else {
        ok = fail_not_found(wanted->text, path, error);
    }
    free(bundled);
    free(path);
    return ok || mention_fail(wanted, error);
}

void grid_set_add(grid_set *set, const char *name, desc_grid grid) {
    char *rows = must(desc_grid_format(&grid));
    *APPEND(set->items, set->count) =
        (named_grid){.name = string_copy(name), .grid = grid, .hash = digest_of_text(rows)};
    free(rows);
}

static void note_origin(named_grid *added, const char *path) {
    char *bundled = bundled_find(BUNDLED_GRIDS, added->name);
    added->is_bundled = bundled && strcmp(bundled, path) == 0;
    added->path = added->is_bundled ? NULL : string_copy(path);
    free(bundled);
}

static bool read_all(const string_list *paths, grid_set *set, desc_error *error) {
    if (paths->count > MAX_GRIDS) {
        return desc_fail(error, "%zu grids are too many; the limit is %d", paths->count, MAX_GRIDS);
    }
    naming *names = allocate(paths->count, sizeof *names);
    for (size_t i = 0; i < paths->count; i++) {
        names[i] = (naming){.path = paths->items[i], .suffix = ""};
    }
    names_choose(names, paths->count);
    bool ok = true;
    for (size_t i = 0; i < paths->count; i++) {
        desc_grid grid;
        if (ok && names[i].name) {
            ok = desc_grid_read(names[i].path, DESC_GRID_FOR_GAME, &grid, error);
        }
        if (ok && names[i].name) {
            grid_set_add(set, names[i].name, grid);
            note_origin(&set->items[set->count - 1], names[i].path);
        }
        free(names[i].name);
    }
    free(names);
    return ok;
}

bool grid_set_load(const mention_list *wanted, grid_set *set, desc_error *error) {
    string_list paths = {0};
    *set = (grid_set){0};
    bool ok = wanted->count > 0 || bundled_list(BUNDLED_GRIDS, &paths, error);
    for (size_t i = 0; ok && i < wanted->count && paths.count <= MAX_GRIDS; i++) {
        ok = add_mention(&wanted->items[i], &paths, error);
    }
    ok = ok && read_all(&paths, set, error);
    string_list_free(&paths);
    return ok;
}

bool grid_set_load_one(const char *name, grid_set *set, desc_error *error) {
    char *bundled = path_is_folder(name) ? bundled_find(BUNDLED_GRIDS, name) : NULL;
    if (path_is_folder(name) && !bundled) {
        *set = (grid_set){0};
        return desc_fail_at(error, name, 0, 0, "this is a folder; name one grid in it");
    }
    mention_list wanted = {0};
    mention_list_add(&wanted, bundled ? bundled : name, ".", NULL);
    bool ok = grid_set_load(&wanted, set, error);
    mention_list_free(&wanted);
    free(bundled);
    return ok;
}

void grid_set_free(grid_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        free(set->items[i].name);
        free(set->items[i].path);
        desc_grid_free(&set->items[i].grid);
    }
    free(set->items);
    *set = (grid_set){0};
}
