#include "arena/inputs/compile/owner.h"

#include <string.h>
#include <sys/stat.h>

#include "arena/base/path.h"
#include "arena/inputs/compile/language.h"

const char *path_beneath(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static bool find_below(const char *folder, bool (*wanted)(const char *path), int depth,
                       string_list *paths, desc_error *error) {
    string_list entries = {0};
    bool ok = folder_list(folder, &entries, error);
    for (size_t i = 0; ok && i < entries.count; i++) {
        const char *path = entries.items[i];
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            ok = depth == MAX_FOLDER_DEPTH || find_below(path, wanted, depth + 1, paths, error);
        } else if (!wanted || wanted(path)) {
            string_list_add(paths, string_copy(path));
        }
    }
    string_list_free(&entries);
    return ok;
}

bool folder_find(const char *folder, bool (*wanted)(const char *path), string_list *paths,
                 desc_error *error) {
    return find_below(folder, wanted, 0, paths, error);
}

bool is_entrant_name(const char *path) {
    const language *written_in = language_of(path);
    return written_in ? !written_in->is_strategy || written_in->is_strategy(path)
                      : path_has_ending(path, ".so");
}

bool is_entrant(const char *path) {
    if (!path_is_folder(path)) {
        return is_entrant_name(path);
    }
    string_list found = {0};
    desc_error ignored;
    bool unknown = !folder_find(path, is_entrant_name, &found, &ignored);
    bool any = found.count > 0;
    string_list_free(&found);
    return any || unknown;
}

/* bob.h goes with bob.c, bob.so or a folder bob of sources. */
static bool has_namesake(const char *folder, const char *stem) {
    string_list entries = {0};
    desc_error ignored;
    bool found = !folder_list(folder, &entries, &ignored);
    for (size_t i = 0; !found && i < entries.count; i++) {
        char *other = path_stem(entries.items[i]);
        found = strcmp(other, stem) == 0 && is_entrant(entries.items[i]);
        free(other);
    }
    string_list_free(&entries);
    return found;
}

/* Whether the first part of `name` is an entrant. */
static bool is_within_entrant(const owner *entrant, const char *name) {
    char *top = string_format("%s/%.*s", entrant->folder, (int)strcspn(name, "/"), name);
    bool taken = is_entrant(top);
    free(top);
    return taken;
}

static bool belongs_to_neighbour(const owner *entrant, const char *header) {
    if (strchr(header, '/')) {
        return is_within_entrant(entrant, header);
    }
    char *stem = path_stem(header), *own_stem = path_stem(entrant->file);
    bool taken = strcmp(stem, own_stem) != 0 && has_namesake(entrant->folder, stem);
    free(stem);
    free(own_stem);
    return taken;
}

const char *owner_objection(const owner *entrant, const char *real_path) {
    const char *name = path_beneath(entrant->folder, real_path);
    if (!name) {
        return "it lies outside the entrant's folder";
    }
    if (!entrant->file || strcmp(name, entrant->file) == 0) {
        return NULL;
    }
    const language *written_in = language_of(name);
    if (written_in && written_in->pack && written_in == language_of(entrant->file)) {
        return is_within_entrant(entrant, name)
                   ? "it is another entrant; if it is yours, enter a folder that holds both"
                   : NULL;
    }
    if (!is_header_name(name)) {
        return "it is not a header";
    }
    return belongs_to_neighbour(entrant, name) ? "it goes with another entrant" : NULL;
}
