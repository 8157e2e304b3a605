#include "arena/inputs/grids/grid_set.h"

#include <string.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/inputs/bundled.h"
#include "arena/inputs/grids/locate.h"
#include "arena/inputs/names.h"
#include "core/formats/grid_file.h"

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
            output_protect(names[i].path);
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

static bool load(const mention_list *wanted, bool many, grid_set *set, desc_error *error) {
    string_list paths = {0};
    *set = (grid_set){0};
    bool ok = wanted->count > 0 || bundled_list(BUNDLED_GRIDS, &paths, error);
    for (size_t i = 0; ok && i < wanted->count && paths.count <= MAX_GRIDS; i++) {
        ok = grid_locate(&wanted->items[i], many, &paths, error);
    }
    ok = ok && read_all(&paths, set, error);
    string_list_free(&paths);
    return ok;
}

bool grid_set_load(const mention_list *wanted, grid_set *set, desc_error *error) {
    return load(wanted, true, set, error);
}

bool grid_set_load_one(const char *name, grid_set *set, desc_error *error) {
    return load(&(mention_list){&(mention){(char *)name, ".", ""}, 1}, false, set, error);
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
