#include "arena/inputs/bundled.h"

#include <string.h>

#include "arena/base/path.h"

static const struct {
    const char *folder, *ending;
} bundles[] = {[BUNDLED_STRATEGIES] = {"lib/desc/strategies", ".so"},
               [BUNDLED_GRIDS] = {"share/desc/grids", ".grid"}};

bool bundled_list(bundle which, string_list *paths, desc_error *error) {
    char *folder = installed_path(bundles[which].folder);
    size_t before = paths->count;
    bool ok =
        (folder_list(folder, paths, error) && paths->count > before) ||
        desc_fail_at(error, folder, 0, 0, "the bundled files are missing; install desc again");
    free(folder);
    return ok;
}

bool bundled_names(bundle which, string_list *names, desc_error *error) {
    string_list paths = {0};
    bool ok = bundled_list(which, &paths, error);
    for (size_t i = 0; i < paths.count; i++) {
        string_list_add(names, path_stem(paths.items[i]));
    }
    string_list_free(&paths);
    return ok;
}

char *bundled_find(bundle which, const char *name) {
    char *path = installed_path(bundles[which].folder);
    string_append(&path, "/%s%s", name, bundles[which].ending);
    if (strchr(name, '/') || !path_exists(path)) {
        free(path);
        return NULL;
    }
    return path;
}

void bundled_offer_names(bundle which, suggestion *hint) {
    string_list names = {0};
    desc_error unused;
    bundled_names(which, &names, &unused);
    for (size_t i = 0; i < names.count; i++) {
        suggestion_offer(hint, names.items[i]);
    }
    string_list_free(&names);
}
