#include "arena/inputs/entrants/submissions.h"

#include "arena/base/console.h"
#include "arena/base/path.h"
#include "arena/inputs/compile/language.h"
#include "arena/inputs/compile/owner.h"

static bool has_any_ending(const char *path, const char *const *endings) {
    while (*endings && !path_has_ending(path, *endings)) {
        endings++;
    }
    return *endings != NULL;
}

const char *submission_misfit(const char *path) {
    static const char *const archives[] = {".zip", ".tar", ".tgz", ".gz", ".7z", ".rar", NULL};
    if (path_is_folder(path)) {
        return NULL;
    }
    if (path_has_ending(path, ".rs")) {
        return "Rust is not compiled here; build it into a .so file and enter that";
    }
    return has_any_ending(path, archives) ? "this is an archive; unpack it into a sub-folder"
                                          : NULL;
}

/* A module or package that is no strategy, and that a neighbour imports. */
static bool is_helper(const char *path, const string_list *imported) {
    char *name = path_stem(path);
    bool found = string_list_has(imported, name) && !is_entrant(path);
    free(name);
    const language *written_in = found ? language_of_entrant(path) : NULL;
    return written_in && written_in->read_imports;
}

bool submissions_list(const char *folder, string_list *paths, desc_error *error) {
    string_list entries = {0};
    string_list imported = {0};
    bool ok = folder_list(folder, &entries, error);
    for (size_t i = 0; i < entries.count; i++) {
        const language *written_in = language_of(entries.items[i]);
        if (written_in && written_in->read_imports) {
            written_in->read_imports(entries.items[i], &imported);
        }
    }
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        if (is_helper(path, &imported)) {
            console_note("desc: %s has no `move`, and is taken for a module of its neighbours",
                         path);
        } else if (language_of(path) || is_entrant_name(path) || path_is_folder(path) ||
                   submission_misfit(path)) {
            string_list_add(paths, string_copy(path));
        }
    }
    string_list_free(&imported);
    string_list_free(&entries);
    return ok && (paths->count > 0 ||
                  desc_fail_at(error, folder, 0, 0,
                               "this folder has no source or .so files, and no sub-folders"));
}

char *submission_library(const char *path) {
    if (!path_is_folder(path)) {
        return language_of(path) ? NULL : string_copy(path);
    }
    string_list entries = {0};
    desc_error unused; /* trying to compile it will tell */
    folder_list(path, &entries, &unused);
    const char *library = NULL;
    bool alone = true;
    for (size_t i = 0; i < entries.count; i++) {
        bool is_library = path_has_ending(entries.items[i], ".so");
        alone &= is_library ? !library : !is_entrant_name(entries.items[i]);
        library = is_library ? entries.items[i] : library;
    }
    char *found = library && alone ? string_copy(library) : NULL;
    string_list_free(&entries);
    return found;
}
