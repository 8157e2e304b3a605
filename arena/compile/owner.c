/* Beside a single file, these are another's: a Python file that defines, imports or assigns
 * `move`; all in a sub-folder that holds a strategy, a C or C++ source or a .so file; and bob.h,
 * if there is such a file or folder called bob. Other headers and modules are shared, but none
 * hides a standard module. A symbolic link counts as the file that it leads to. */
#include "arena/compile/owner.h"

#include <string.h>
#include <sys/stat.h>

#include "arena/base/path.h"
#include "arena/compile/interpreter.h"
#include "arena/compile/language.h"

const char *path_beneath(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static bool find_below(const char *folder, bool (*wanted)(const char *path), int depth,
                       string_list *paths, desc_error *error) {
    string_list listed = {0};
    bool ok = folder_list(folder, &listed, error);
    for (size_t i = 0; ok && i < listed.count; i++) {
        const char *path = listed.items[i];
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            ok = depth == MAX_FOLDER_DEPTH || find_below(path, wanted, depth + 1, paths, error);
        } else if (!wanted || wanted(path)) {
            string_list_add(paths, string_copy(path));
        }
    }
    string_list_free(&listed);
    return ok;
}

bool folder_find(const char *folder, bool (*wanted)(const char *path), string_list *paths,
                 desc_error *error) {
    return find_below(folder, wanted, 0, paths, error);
}

bool folder_find_within(const char *folder, int depth, bool (*wanted)(const char *path),
                        string_list *paths, desc_error *error) {
    return find_below(folder, wanted, MAX_FOLDER_DEPTH - depth, paths, error);
}

bool is_submission_name(const char *path) {
    const language *written_in = language_of(path);
    if (written_in != &languages[LANGUAGE_PYTHON]) {
        return written_in || path_has_ending(path, ".so");
    }
    outline script = interpreter_outline_file(path);
    outline_free(&script);
    return script.move >= MOVE_BOUND;
}

bool is_submission(const char *path) {
    if (!path_is_folder(path)) {
        return is_submission_name(path);
    }
    string_list found = {0};
    desc_error ignored;
    bool unknown = !folder_find(path, is_submission_name, &found, &ignored);
    bool any = found.count > 0;
    string_list_free(&found);
    return any || unknown;
}

/* bob.h goes with bob.c, bob.so or a folder bob of sources. */
static bool has_namesake(const char *folder, const char *stem) {
    string_list listed = {0};
    desc_error ignored;
    bool found = !folder_list(folder, &listed, &ignored);
    for (size_t i = 0; !found && i < listed.count; i++) {
        char *other = path_stem(listed.items[i]);
        found = strcmp(other, stem) == 0 && is_submission(listed.items[i]);
        free(other);
    }
    string_list_free(&listed);
    return found;
}

/* Whether the first part of `name` is a submission. */
static bool is_within_submission(const owner *owned, const char *name) {
    char *top = string_format("%s/%.*s", owned->folder, (int)strcspn(name, "/"), name);
    bool taken = is_submission(top);
    free(top);
    return taken;
}

static bool belongs_to_neighbour(const owner *owned, const char *header) {
    if (strchr(header, '/')) {
        return is_within_submission(owned, header);
    }
    char *stem = path_stem(header), *own_stem = path_stem(owned->file);
    bool taken = strcmp(stem, own_stem) != 0 && has_namesake(owned->folder, stem);
    free(stem);
    free(own_stem);
    return taken;
}

const char *owner_why_foreign(const owner *owned, const char *real_path) {
    const char *name = path_beneath(owned->folder, real_path);
    if (!name) {
        return "it lies outside the entrant's folder";
    }
    if (!owned->file || strcmp(name, owned->file) == 0) {
        return NULL;
    }
    const language *written_in = language_of(name);
    if (written_in && !written_in->compiler_variable && written_in == language_of(owned->file)) {
        return is_within_submission(owned, name)
                   ? "it is another entrant; if it is yours, enter a folder that holds both"
                   : NULL;
    }
    if (!is_header_name(name)) {
        return "it is not a header";
    }
    return belongs_to_neighbour(owned, name) ? "it goes with another entrant" : NULL;
}
