#include "arena/compile/snapshot.h"

#include <errno.h>
#include <string.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/compile/language.h"

/* Without ".", and with ".." only at the start. */
static char *path_tidy(const char *path) {
    char *tidy = allocate(strlen(path) + 2, 1);
    size_t length = 0, fixed = 0;
    for (const char *part = path; *part; part += strspn(part, "/")) {
        size_t size = strcspn(part, "/");
        bool up = size == 2 && strncmp(part, "..", 2) == 0;
        if (up && length > fixed) {
            do {
                length--;
            } while (length > fixed && tidy[length - 1] != '/');
        } else if (size != 1 || *part != '.') {
            memcpy(tidy + length, part, size);
            length += size;
            tidy[length++] = '/';
            fixed = up || size == 0 ? length : fixed;
        }
        part += size;
    }
    tidy[length ? length - 1 : 0] = '\0';
    return tidy;
}

static source_file *file_named(const snapshot *sources, const char *name) {
    for (size_t i = 0; i < sources->file_count; i++) {
        if (strcmp(sources->files[i].name, name) == 0) {
            return &sources->files[i];
        }
    }
    return NULL;
}

source_file *snapshot_file(const snapshot *sources, const char *name) {
    char *tidy = path_tidy(name);
    source_file *file = file_named(sources, tidy);
    free(tidy);
    return file;
}

static bool is_outside(const char *name) {
    return name[0] == '/' || strncmp(name, "../", 3) == 0;
}

/* The real path of a regular file, or NULL. A pipe or a device could hang the arena. */
static char *locate(const snapshot *sources, const char *name) {
    char *path = path_join(sources->owned.folder, name);
    char *real = path_is_plain_file(path) ? realpath(path, NULL) : NULL;
    free(path);
    return real;
}

static const char *why_withhold(const snapshot *sources, const char *name, const char *real) {
    if (!sources->own_files_only) {
        return NULL;
    }
    const char *why = owner_why_foreign(&sources->owned, real);
    return why || !is_outside(name) ? why : "its path leaves the entrant's folder";
}

static bool read_file(snapshot *sources, const char *name, const char *real, bool is_unit,
                      desc_error *error) {
    source_file *file = APPEND(sources->files, sources->file_count);
    *file = (source_file){string_copy(name), .is_unit = is_unit, .is_outside = is_outside(name)};
    output_protect(real);
    if (!source_read(real, name, &file->text, error)) {
        return false;
    }
    file->hash = digest_of(file->text.data, file->text.size);
    sources->total_size += file->text.size;
    if (sources->file_count > MAX_SOURCE_FILES || sources->total_size > MAX_SOURCE_MIB * DESC_MIB) {
        return desc_fail(error, "its sources and headers exceed the limit of %d files or %d MiB",
                         MAX_SOURCE_FILES, MAX_SOURCE_MIB);
    }
    return true;
}

static bool add_unit(snapshot *sources, const char *name, desc_error *error) {
    char *real = locate(sources, name);
    const char *why = !real                 ? "it is not a regular file"
                      : !is_unit_name(name) ? "it is not a source file"
                                            : why_withhold(sources, name, real);
    bool ok =
        why ? desc_fail(error, "%s%s cannot be compiled: %s", sources->shown_folder, name, why)
            : read_file(sources, name, real, true, error);
    free(real);
    return ok;
}

static bool add_units(snapshot *sources, desc_error *error) {
    const owner *owned = &sources->owned;
    if (owned->file) {
        return add_unit(sources, owned->file, error);
    }
    string_list paths = {0};
    bool ok =
        folder_find(owned->folder, is_unit_name, &paths, error) &&
        (paths.count > 0 || desc_fail(error, "%s holds no source file", sources->shown_folder));
    for (size_t i = 0; ok && i < paths.count; i++) {
        ok = add_unit(sources, path_beneath(owned->folder, paths.items[i]), error);
    }
    string_list_free(&paths);
    return ok;
}

bool snapshot_add_if_own(snapshot *sources, const char *folder, const char *mention,
                         desc_error *error) {
    char *joined = path_join(folder, mention), *name = path_tidy(joined);
    char *real = file_named(sources, name) ? NULL : locate(sources, name);
    const char *why = real ? why_withhold(sources, name, real) : NULL;
    if (why) {
        *APPEND(sources->withheld, sources->withheld_count) =
            (withheld_file){string_copy(mention), why};
    }
    bool ok = !real || why || read_file(sources, name, real, false, error);
    free(real);
    free(name);
    free(joined);
    return ok;
}

/* Whether a file of that name can be written beside the others. */
static bool has_room_for(const snapshot *sources, const char *name) {
    bool is_free = *name && !is_outside(name) && strcmp(name, "..") != 0;
    for (size_t i = 0; is_free && i < sources->file_count; i++) {
        const char *other = sources->files[i].name;
        is_free =
            strcmp(name, other) != 0 && !path_beneath(name, other) && !path_beneath(other, name);
    }
    return is_free;
}

bool snapshot_add_provided(snapshot *sources, const char *name, bool is_unit, desc_error *error) {
    char *tidy = path_tidy(name);
    char *path = sources->provided ? path_join(sources->provided, tidy) : NULL;
    bool ok = !path || !has_room_for(sources, tidy) || !path_is_plain_file(path) ||
              read_file(sources, tidy, path, is_unit, error);
    free(path);
    free(tidy);
    return ok;
}

void snapshot_add_stub(snapshot *sources, const char *name, const char *text) {
    char *tidy = path_tidy(name);
    if (sources->file_count < MAX_SOURCE_FILES && has_room_for(sources, tidy)) {
        *APPEND(sources->files, sources->file_count) =
            (source_file){string_copy(tidy),
                          {string_copy(text), strlen(text)},
                          digest_of_text(text),
                          .is_stub = true};
    }
    free(tidy);
}

/* gcc and clang pass a unit's bare name on to their back ends, where @x.c means "take arguments
 * from x.c" if there is such a file. */
static bool check_unit_names(const snapshot *sources, desc_error *error) {
    for (size_t i = 0; i < sources->file_count; i++) {
        const source_file *file = &sources->files[i];
        const char *name = path_name(file->name);
        if (file->is_unit && name[0] == '@' && file_named(sources, name + 1)) {
            return desc_fail(error, "the compiler would confuse %s%s with %s; rename one of them",
                             sources->shown_folder, file->name, name + 1);
        }
    }
    return true;
}

/* An organiser may gather links to submissions kept elsewhere. But a link that came with the
 * submissions must not pass off a grid, or the classmate next to it, as a submission. */
static bool check_link(const char *path, const char *real, desc_error *error) {
    char *folder = path_folder(path);
    char *real_folder = realpath(folder, NULL);
    bool is_neighbour = real_folder && path_beneath(real_folder, real);
    free(folder);
    free(real_folder);
    if (is_neighbour || !(path_is_folder(real) || language_of(real))) {
        return desc_fail(error, "%s is a symbolic link to %s; put the source itself in its place",
                         path, is_neighbour ? "something else in its folder" : "no source file");
    }
    return true;
}

static void set_owner(snapshot *sources, const char *real, const char *shown) {
    bool is_folder = path_is_folder(real);
    sources->owned.folder = is_folder ? string_copy(real) : path_folder(real);
    sources->owned.file = is_folder ? NULL : string_copy(path_name(real));
    sources->shown_folder =
        is_folder ? path_join(shown, "") : bytes_copy(shown, (size_t)(path_name(shown) - shown));
}

bool snapshot_begin(snapshot *sources, const char *path, bool own_files_only, desc_error *error) {
    *sources = (snapshot){.own_files_only = own_files_only};
    char *real = realpath(path, NULL);
    if (!real) {
        return desc_fail_at(error, path, 0, 0, "cannot open it: %s", strerror(errno));
    }
    bool is_link = path_is_link(path);
    set_owner(sources, real, is_link ? real : path);
    bool ok = !is_link || !sources->own_files_only || check_link(path, real, error);
    free(real);
    return ok;
}

bool snapshot_take(snapshot *sources, const compile_request *request, desc_error *error) {
    const string_list *units = request->units, *provided = request->provided_units;
    bool ok = snapshot_begin(sources, request->path, request->sandbox != SANDBOX_OFF, error) &&
              (units || add_units(sources, error));
    sources->provided = request->provided;
    for (size_t i = 0; ok && units && i < units->count; i++) {
        ok = add_unit(sources, units->items[i], error);
    }
    for (size_t i = 0; ok && provided && i < provided->count; i++) {
        ok = snapshot_add_provided(sources, provided->items[i], true, error);
    }
    return ok && check_unit_names(sources, error);
}

string_list snapshot_search_folders(const snapshot *sources) {
    string_list folders = {0};
    for (size_t i = 0; i < sources->file_count; i++) {
        const char *name = sources->files[i].name;
        for (size_t end = strlen(name); sources->files[i].is_unit && end-- > 0;) {
            if (end == 0 || name[end - 1] == '/') {
                string_list_add_new(&folders, bytes_copy(name, end));
                string_list_add_new(&folders, string_format("%.*sinclude/", (int)end, name));
            }
        }
    }
    return folders;
}

bool snapshot_add_named(snapshot *sources, const string_list *names, desc_error *error) {
    string_list folders = sources->owned.file ? (string_list){0} : snapshot_search_folders(sources);
    for (size_t i = 0; i < sources->file_count; i++) {
        string_list_add_new(&folders, path_folder(sources->files[i].name));
    }
    bool ok = true;
    for (size_t i = 0; ok && i < folders.count; i++) {
        for (size_t k = 0; ok && k < names->count; k++) {
            ok = snapshot_add_if_own(sources, *folders.items[i] ? folders.items[i] : ".",
                                     names->items[k], error);
        }
    }
    string_list_free(&folders);
    return ok && check_unit_names(sources, error);
}

void snapshot_free(snapshot *sources) {
    for (size_t i = 0; i < sources->file_count; i++) {
        free(sources->files[i].name);
        free(sources->files[i].text.data);
    }
    for (size_t i = 0; i < sources->withheld_count; i++) {
        free(sources->withheld[i].name);
    }
    free(sources->files);
    free(sources->withheld);
    free(sources->owned.folder);
    free(sources->owned.file);
    free(sources->shown_folder);
    *sources = (snapshot){0};
}

static int compare_digests(const void *a, const void *b) {
    return memcmp(a, b, sizeof(digest));
}

digest snapshot_digest(const snapshot *sources) {
    digest *parts = allocate(sources->file_count, sizeof *parts);
    for (size_t i = 0; i < sources->file_count; i++) {
        const source_file *file = &sources->files[i];
        /* A unit's name has no bearing on the code, but its folder decides what it includes,
         * and its ending the language. */
        int named = (int)(file->is_unit ? (size_t)(path_name(file->name) - file->name)
                                        : strlen(file->name));
        char *line =
            string_format("%s %s %.*s", file->hash.hex,
                          file->is_unit ? language_of(file->name)->name : "", named, file->name);
        parts[i] = digest_of_text(line);
        free(line);
    }
    qsort(parts, sources->file_count, sizeof *parts, compare_digests);
    digest whole = digest_of(parts, sources->file_count * sizeof *parts);
    free(parts);
    return whole;
}
