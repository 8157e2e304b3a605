#include "arena/inputs/compile/python_modules.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/compile/language.h"
#include "arena/inputs/compile/python_text.h"

static bool is_python_name(const char *path) {
    return language_of(path) == &languages[LANGUAGE_PYTHON];
}

/* Lower is better: a file with a `move`, near the top, and called main.py or as the folder is. */
static int rank_as_main(const char *folder, const char *path) {
    char *stem = path_stem(path);
    int rank = strcmp(stem, "main") != 0 && strcmp(stem, path_name(folder)) != 0;
    for (const char *at = path_beneath(folder, path); *at; at++) {
        rank += *at == '/' ? 2 : 0;
    }
    free(stem);
    return rank + (python_is_strategy(path) ? 0 : 2 * (MAX_FOLDER_DEPTH + 1));
}

static bool add_main_of_folder(snapshot *sources, desc_error *error) {
    const char *folder = sources->entrant.folder;
    string_list paths = {0};
    bool ok = folder_find(folder, is_python_name, &paths, error);
    int best_rank = INT32_MAX;
    const char *best = "";
    char *rivals = NULL;
    for (size_t i = 0; i < paths.count; i++) {
        int rank = rank_as_main(folder, paths.items[i]);
        if (rank < best_rank) {
            best_rank = rank;
            best = path_beneath(folder, paths.items[i]);
            free(rivals);
            rivals = NULL;
        } else if (rank == best_rank) {
            string_append(&rivals, ", %s", path_beneath(folder, paths.items[i]));
        }
    }
    ok = ok &&
         (!rivals || desc_fail(error,
                               "%s: call the file that has the strategy's `move` main.py; it "
                               "could be any of %s%s",
                               sources->shown_folder, best, rivals)) &&
         snapshot_add_if_own(sources, ".", best, error);
    free(rivals);
    string_list_free(&paths);
    return ok;
}

static bool add_module(snapshot *sources, const char *root, const char *name, desc_error *error) {
    char *file = string_format("%s.py", name);
    char *top = string_format("%s/%s/", sources->entrant.folder, root);
    char *package = path_join(top, name);
    string_list paths = {0};
    bool ok = snapshot_add_if_own(sources, root, file, error) &&
              (!path_is_folder(package) || folder_find(package, is_python_name, &paths, error));
    for (size_t i = 0; ok && i < paths.count; i++) {
        ok = snapshot_add_if_own(sources, root, paths.items[i] + strlen(top), error);
    }
    string_list_free(&paths);
    free(package);
    free(top);
    free(file);
    return ok;
}

static bool add_imported(snapshot *sources, desc_error *error) {
    char *root = path_folder(sources->files[0].name);
    string_list names = {0};
    bool ok = true;
    for (size_t read = 0, tried = 0; ok && read < sources->file_count; read++) {
        python_find_imports(sources->files[read].text.data, &names);
        while (ok && tried < names.count) {
            ok = add_module(sources, root, names.items[tried++], error);
        }
    }
    string_list_free(&names);
    free(root);
    return ok;
}

bool python_gather(snapshot *sources, const char *path, desc_error *error) {
    if (!snapshot_begin(sources, path, true, error) ||
        !(sources->entrant.file ? snapshot_add_if_own(sources, ".", sources->entrant.file, error)
                                : add_main_of_folder(sources, error))) {
        return false;
    }
    if (sources->file_count == 0) {
        return desc_fail(error, "%s cannot be played: %s", path,
                         sources->withheld_count ? sources->withheld[0].objection
                                                 : "it is not a regular file");
    }
    return add_imported(sources, error);
}
