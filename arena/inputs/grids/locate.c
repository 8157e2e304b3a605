#include "arena/inputs/grids/locate.h"

#include <string.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/inputs/bundled.h"
#include "arena/inputs/compile/owner.h"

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
        return desc_fail_at(error, path, 0, 0, "cannot open it: no such file or folder");
    }
    suggestion hint = {.typed = name};
    bundled_offer_names(BUNDLED_GRIDS, &hint);
    desc_error_set(error, "'%s' is neither a file nor a bundled grid", name);
    return suggestion_fail(&hint, "those are", error);
}

bool grid_locate(const mention *wanted, bool many, string_list *paths, desc_error *error) {
    char *path = path_join(wanted->folder, wanted->text);
    char *bundled = bundled_find(BUNDLED_GRIDS, wanted->text);
    bool is_folder = path_is_folder(path);
    bool is_file = !is_folder && path_exists(path);
    bool ok = true;
    if (is_folder && many) {
        ok = add_folder(path, paths, error);
    } else if (is_file || bundled) {
        string_list_add(paths, string_copy(is_file ? path : bundled));
    } else {
        ok = is_folder ? desc_fail_at(error, path, 0, 0, "this is a folder; name one grid in it")
                       : fail_not_found(wanted->text, path, error);
    }
    free(bundled);
    free(path);
    return ok || mention_fail(wanted, error);
}

bool grid_read_map(const char *name, desc_map *map, desc_error *error) {
    string_list paths = {0};
    *map = (desc_map){0};
    bool ok = grid_locate(&(mention){(char *)name, ".", ""}, false, &paths, error);
    if (ok) {
        output_protect(paths.items[0]);
        ok = desc_map_read(paths.items[0], map, error);
    }
    if (ok && map->one_sided > 0) {
        console_warn("%s: walls given from one side only are taken as closed: %d, the first at "
                     "row %d, column %d",
                     name, map->one_sided, map->first_one_sided.row, map->first_one_sided.col);
    }
    string_list_free(&paths);
    return ok;
}

static bool holds_only_grids(const char *folder) {
    string_list entries = {0};
    desc_error unused;
    bool has_grid = false, has_strategy = false;
    folder_list(folder, &entries, &unused);
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        has_grid |= path_has_ending(path, ".grid");
        has_strategy |= is_entrant_name(path) || path_is_folder(path);
    }
    string_list_free(&entries);
    return has_grid && !has_strategy;
}

bool grid_is_meant(const char *word) {
    char *strategy = bundled_find(BUNDLED_STRATEGIES, word);
    desc_grid grid = {0};
    desc_error unused;
    bool is_grid = !strategy && (path_is_plain_file(word)
                                     ? desc_grid_read(word, DESC_GRID_FOR_SEARCH, &grid, &unused)
                                     : holds_only_grids(word));
    desc_grid_free(&grid);
    free(strategy);
    return is_grid;
}
