#include "arena/inputs/grids/locate.h"

#include <string.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/compile/owner.h"
#include "arena/inputs/bundled.h"
#include "arena/inputs/grids/drawn_sheet.h"

/* A broken link counts, to be complained of. */
static bool is_grid_file(const char *path) {
    return path_has_ending(path, ".grid")
               ? path_is_plain_file(path) || !path_exists(path)
               : sheet_is_named(path) && path_is_plain_file(path) && sheet_is_drawing(path);
}

static bool add_folder(const char *folder, string_list *paths, desc_error *error) {
    string_list listed = {0};
    char *passed_over = NULL;
    size_t before = paths->count;
    bool ok = folder_list(folder, &listed, error);
    for (size_t i = 0; i < listed.count; i++) {
        const char *path = listed.items[i];
        if (is_grid_file(path)) {
            string_list_add(paths, string_copy(path));
        } else {
            string_append(&passed_over, "%s%s%s", passed_over ? ", " : "", path_name(path),
                          path_is_folder(path) ? "/" : "");
        }
    }
    if (passed_over) {
        console_note("desc: %s: passed over, as neither a .grid file nor a grid in CSV: %s",
                     path_without_dot(folder), passed_over);
    }
    free(passed_over);
    string_list_free(&listed);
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

static bool read_sheet(const char *path, desc_map *map, desc_error *error) {
    desc_text text;
    bool ok = grid_text_read(path, &text, error) &&
              desc_grid_parse(&text, DESC_GRID_FOR_SEARCH, &map->grid, error);
    desc_text_free(&text);
    return ok;
}

bool grid_is_at_hand(const mention *wanted) {
    char *path = path_join(wanted->folder, wanted->text);
    char *bundled = bundled_find(BUNDLED_GRIDS, wanted->text);
    bool found = bundled || path_exists(path);
    free(bundled);
    free(path);
    return found;
}

bool grid_read_map(const char *name, desc_map *map, desc_error *error) {
    string_list paths = {0};
    *map = (desc_map){0};
    bool ok = grid_locate(&(mention){(char *)name, ".", ""}, false, &paths, error);
    if (ok) {
        output_protect(paths.items[0]);
        ok = (sheet_is_named(paths.items[0]) ? read_sheet : desc_map_read)(paths.items[0], map,
                                                                           error);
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
    string_list listed = {0};
    desc_error unused;
    bool has_grid = false, has_strategy = false;
    folder_list(folder, &listed, &unused);
    for (size_t i = 0; i < listed.count; i++) {
        const char *path = listed.items[i];
        has_grid |= is_grid_file(path);
        has_strategy |= is_submission_name(path) || path_is_folder(path);
    }
    string_list_free(&listed);
    return has_grid && !has_strategy;
}

bool grid_is_meant(const char *word) {
    char *strategy = bundled_find(BUNDLED_STRATEGIES, word);
    desc_grid grid = {0};
    desc_error unused;
    bool is_grid =
        !strategy &&
        (path_is_plain_file(word)
             ? is_grid_file(word) || desc_grid_read(word, DESC_GRID_FOR_SEARCH, &grid, &unused)
             : holds_only_grids(word));
    desc_grid_free(&grid);
    free(strategy);
    return is_grid;
}
