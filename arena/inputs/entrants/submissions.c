#include "arena/inputs/entrants/submissions.h"

#include "arena/base/path.h"

static bool has_any_ending(const char *path, const char *const *endings) {
    while (*endings && !path_has_ending(path, *endings)) {
        endings++;
    }
    return *endings != NULL;
}

const char *submission_misfit(const char *path) {
    static const char *const other_languages[] = {".cpp", ".cc", ".cxx", ".rs", NULL};
    static const char *const archives[] = {".zip", ".tar", ".tgz", ".gz", ".7z", ".rar", NULL};
    if (path_is_folder(path)) {
        return NULL;
    }
    if (has_any_ending(path, other_languages)) {
        return "only C is compiled here; build it into a .so file and enter that";
    }
    return has_any_ending(path, archives) ? "this is an archive; unpack it into a sub-folder"
                                          : NULL;
}

bool submissions_list(const char *folder, string_list *paths, desc_error *error) {
    static const char *const plugins[] = {".c", ".so", NULL};
    string_list entries = {0};
    bool ok = folder_list(folder, &entries, error);
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        if (has_any_ending(path, plugins) || path_is_folder(path) || submission_misfit(path)) {
            string_list_add(paths, string_copy(path));
        }
    }
    string_list_free(&entries);
    return ok && (paths->count > 0 ||
                  desc_fail_at(error, folder, 0, 0,
                               "this folder has no .c or .so files, and no sub-folders"));
}

char *submission_library(const char *path) {
    if (!path_is_folder(path)) {
        return path_has_ending(path, ".c") ? NULL : string_copy(path);
    }
    string_list entries = {0};
    desc_error unused; /* trying to compile it will tell */
    folder_list(path, &entries, &unused);
    const char *library = NULL;
    bool alone = true;
    for (size_t i = 0; i < entries.count; i++) {
        bool is_library = path_has_ending(entries.items[i], ".so");
        alone &= !path_has_ending(entries.items[i], ".c") && !(is_library && library);
        library = is_library ? entries.items[i] : library;
    }
    char *found = library && alone ? string_copy(library) : NULL;
    string_list_free(&entries);
    return found;
}
