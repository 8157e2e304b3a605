#include "arena/store/stored_grids.h"

#include <string.h>

#include "arena/base/console.h"
#include "arena/base/path.h"
#include "arena/inputs/grids/locate.h"
#include "arena/store/recall.h"

/* Leaves `found` empty if it is at hand or not stored. The path of a missing file is no name. */
static bool find_stored(const mention *wanted, const char *db_path, grid_set *found,
                        desc_error *error) {
    *found = (grid_set){0};
    if (grid_is_at_hand(wanted) || !path_exists(db_path)) {
        return true;
    }
    store *db = store_open(db_path, STORE_READ, error);
    bool ok = db && recall_grid(db, wanted->text, found, error);
    store_close(db);
    const char *path = found->count > 0 ? found->items->path : NULL;
    if (path && strcmp(path, path_without_dot(wanted->text)) == 0) {
        grid_set_free(found);
    } else if (path) {
        console_note("desc: '%s' is the stored grid, as %s was when it last played", wanted->text,
                     path);
    }
    return ok;
}

/* What is named twice counts once. */
static bool add_new(grid_set *set, const named_grid *stored, desc_error *error) {
    for (const named_grid *each = set->items; each < set->items + set->count; each++) {
        if (strcmp(each->name, stored->name) == 0) {
            return strcmp(each->hash.hex, stored->hash.hex) == 0 ||
                   desc_fail(error, "'%s' names both a stored grid and %s; leave out one of them",
                             stored->name, each->path ? each->path : "a bundled one");
        }
    }
    grid_set_add_copy(set, stored);
    return true;
}

bool grids_load(const mention_list *wanted, const char *db_path, grid_set *set, desc_error *error) {
    mention_list others = {0};
    grid_set stored = {0};
    bool ok = true;
    *set = (grid_set){0};
    for (const mention *each = wanted->items; ok && each < wanted->items + wanted->count; each++) {
        grid_set found;
        ok = find_stored(each, db_path, &found, error);
        if (found.count > 0) {
            grid_set_add_copy(&stored, found.items);
        } else {
            mention_list_add(&others, each->text, each->folder, each->where);
        }
        grid_set_free(&found);
    }
    ok = ok && ((others.count == 0 && stored.count > 0) || grid_set_load(&others, set, error));
    for (size_t i = 0; ok && i < stored.count; i++) {
        ok = add_new(set, &stored.items[i], error);
    }
    grid_set_free(&stored);
    mention_list_free(&others);
    return ok;
}

bool grids_load_one(const char *name, const char *db_path, grid_set *set, desc_error *error) {
    return find_stored(&(mention){(char *)name, ".", ""}, db_path, set, error) &&
           (set->count > 0 || grid_set_load_one(name, set, error));
}

bool grids_load_map(const char *name, const char *db_path, desc_map *map, desc_error *error) {
    grid_set found;
    *map = (desc_map){0};
    bool ok = find_stored(&(mention){(char *)name, ".", ""}, db_path, &found, error) &&
              (found.count > 0 ? desc_grid_copy(&map->grid, &found.items->grid, error)
                               : grid_read_map(name, map, error));
    grid_set_free(&found);
    return ok;
}
