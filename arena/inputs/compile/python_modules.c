#include "arena/inputs/compile/python_modules.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/compile/language.h"
#include "arena/inputs/compile/python_text.h"

static bool is_python_name(const char *path) {
    return language_of(path) == &languages[LANGUAGE_PYTHON];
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

bool python_gather(snapshot *sources, const char *path, const char *main_file, desc_error *error) {
    if (!snapshot_begin(sources, path, true, error) ||
        !snapshot_add_if_own(sources, ".", main_file ? main_file : sources->entrant.file, error)) {
        return false;
    }
    if (sources->file_count == 0) {
        return desc_fail(error, "%s cannot be played: %s", path,
                         sources->withheld_count ? sources->withheld[0].objection
                                                 : "it is not a regular file");
    }
    return add_imported(sources, error);
}
