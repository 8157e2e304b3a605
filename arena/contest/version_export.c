/* Giving a version's sources back. */
#include "arena/contest/versions.h"

#include <string.h>

#include "arena/base/console.h"
#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/compile/compile.h"
#include "arena/compile/language.h"
#include "arena/compile/owner.h"
#include "arena/store/sources.h"

static bool protect_present_source(const char *location, const char *path, desc_error *error) {
    if (!location || !path_exists(location) || strcmp(path, "-") == 0) {
        return true;
    }
    /* Only the compiler knows which headers it has now, and building it protects each of them. */
    compiled present;
    desc_error unused;
    output_protect(location);
    compile_submission(&(compile_request){.path = location, .sandbox = SANDBOX_AUTO}, &present,
                       &unused);
    compiled_free(&present);
    char *full = path_full(path);
    bool is_within =
        path_is_folder(location) && (strcmp(full, location) == 0 || path_beneath(location, full));
    free(full);
    return !is_within ||
           desc_fail_at(
               error, path, 0, 0,
               "this would change the strategy as it is now; name a place outside its folder");
}

static bool write_file(const char *path, const desc_bytes *text, desc_error *error) {
    output_file file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    fwrite(text->data, 1, text->size, file.stream);
    return output_commit(&file, error);
}

bool source_leaves_folder(const char *name) {
    return name[0] == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../");
}

bool source_write_into(const char *folder, const named_text *file, desc_error *error) {
    if (source_leaves_folder(file->name)) {
        console_warn("%s lay outside the strategy's folder, and is not written", file->name);
        return true;
    }
    char *path = path_join(folder, file->name), *parent = path_folder(path);
    bool ok = folder_create(parent, error) && write_file(path, &file->text, error);
    free(parent);
    free(path);
    return ok;
}

/* Files left there from another version would be built in with these. */
static bool write_folder(const char *folder, const source_set *files, desc_error *error) {
    string_list present = {0};
    bool ok = !path_exists(folder) || folder_list(folder, &present, error);
    ok = ok && (present.count == 0 ||
                desc_fail_at(error, folder, 0, 0, "this folder is not empty; name a new one"));
    string_list_free(&present);
    for (size_t i = 0; ok && i < files->count; i++) {
        ok = source_write_into(folder, &files->items[i], error);
    }
    return ok;
}

static bool names_a_file(const char *path, const source_set *files) {
    bool is_file = strcmp(path, "-") == 0 || path_exists(path);
    for (size_t i = 0; i < files->count; i++) {
        const char *ending = strrchr(path_name(files->items[i].name), '.');
        is_file |= ending && path_has_ending(path, ending);
    }
    return is_file;
}

static bool write_files(const char *path, const source_set *files, desc_error *error) {
    if (path_is_folder(path) || !*path_name(path) ||
        (files->count > 1 && !names_a_file(path, files))) {
        return write_folder(path, files, error);
    }
    if (files->count == 1) {
        const named_text *only = files->items;
        return language_of(path) && language_of(path) != language_of(only->name)
                   ? desc_fail_at(error, path, 0, 0, "this ending is of another language than %s",
                                  only->name)
                   : write_file(path, &only->text, error);
    }
    suggestion names = {.typed = ""};
    for (size_t i = 0; i < files->count; i++) {
        suggestion_offer(&names, files->items[i].name);
    }
    return desc_fail(error, "this version has %zu files (%s); name a folder, as in -o old/",
                     files->count, names.all);
}

bool version_export(store *db, const chosen_version *which, const char *path, desc_error *error) {
    version_facts facts = history_facts(&which->history, which->version);
    const history *all = &which->history;
    competitor author = competitor_load(db, all->entrants[all->entrant_count - 1].author);
    source_set files = {0};
    bool ok = (*path || desc_fail(error, "-o needs a name")) &&
              sources_recall(db, &facts.sources, &files, error) &&
              (files.count > 0 ||
               desc_fail(error, "%s@%zu: " NO_SOURCE_KEPT, which->name, which->version)) &&
              protect_present_source(author.location, path, error) &&
              write_files(path, &files, error);
    source_set_free(&files);
    competitor_free(&author);
    return ok;
}
