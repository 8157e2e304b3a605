/* All that is in a class is a member or is passed over: what is no submission, hidden files,
 * editor backups, the provided folder, and a Python module that a neighbour imports. Naming
 * every entry of a download gives the same students as naming its folder. */
#include "arena/intake/submissions/class.h"

#include <fcntl.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/base/path.h"
#include "arena/compile/interpreter.h"
#include "arena/compile/owner.h"
#include "arena/intake/submissions/choice.h"
#include "arena/intake/submissions/inventory.h"
#include "arena/intake/submissions/platform.h"
#include "arena/intake/submissions/students.h"
#include "arena/intake/submissions/survey.h"

static void pass_over(const class_folder *folder, const char *entry, class_list *found) {
    char *path = path_join(folder->shown, path_name(entry));
    string_append(&path, "%s", path_is_folder(entry) ? "/" : "");
    string_list_add(&found->passed_over, path);
}

/* A module or package that is no strategy, and that a neighbour imports. */
static bool is_helper(const char *path, const string_list *imported) {
    char *name = path_stem(path);
    bool found = string_list_search(imported, name) && !is_submission(path);
    free(name);
    string_list sources = {0};
    desc_error unused;
    if (found && path_is_folder(path)) {
        found = folder_find(path, is_source_name, &sources, &unused) && sources.count > 0;
    } else {
        found = found && is_source_name(path);
    }
    string_list_free(&sources);
    return found;
}

static bool is_meant_as_entrant(const char *path) {
    return !name_is_clutter(path_name(path)) &&
           (language_of(path) || is_submission_name(path) || path_is_folder(path) ||
            is_archive(path) || rejection_by_ending(path));
}

static void add_member(const class_folder *folder, const char *entry, class_list *found) {
    class_member *added = APPEND(found->members, found->count);
    added->path = path_join(folder->shown, path_name(entry));
    submission_add_place(&added->work, entry, "", 0);
    added->work.rejection =
        is_archive(entry) && path_is_link(entry)
            ? string_format("%s is a symbolic link; put the archive itself in its place",
                            path_name(entry))
            : class_file_rejection(folder, entry, path_name(entry));
}

static bool is_provided(const char *entry, const submission_rules *rules) {
    char *own = path_full(entry), *provided = rules->provided ? path_full(rules->provided) : NULL;
    bool same = provided && strcmp(own, provided) == 0;
    free(provided);
    free(own);
    return same;
}

static void add_plain_entries(const class_folder *folder, const submission_rules *rules,
                              class_list *found) {
    const string_list *entries = &folder->entries;
    string_list imported = {0};
    for (size_t i = 0; i < entries->count; i++) {
        const char *entry = entries->items[i];
        bool is_script = language_of(entry) && !is_unit_name(entry) && is_meant_as_entrant(entry);
        outline script = is_script ? interpreter_outline_file(entry) : (outline){0};
        for (size_t k = 0; k < script.imports.count; k++) {
            const char *name = script.imports.items[k] + (script.imports.items[k][0] == '.');
            string_list_add(&imported, bytes_copy(name, strcspn(name, ".")));
        }
        outline_free(&script);
    }
    string_list_sort(&imported);
    for (size_t i = 0; i < entries->count; i++) {
        const char *entry = entries->items[i];
        if (is_meant_as_entrant(entry) && !is_helper(entry, &imported) &&
            !is_provided(entry, rules)) {
            add_member(folder, entry, found);
        } else if (strcmp(path_name(entry), ".desc") != 0) {
            pass_over(folder, entry, found);
        }
    }
    string_list_free(&imported);
}

/* The first that is not plain. */
static layout platform_among(const string_list *entries) {
    layout form = LAYOUT_PLAIN;
    for (size_t i = 0; form == LAYOUT_PLAIN && i < entries->count; i++) {
        const char *name = path_name(entries->items[i]);
        form = name_is_clutter(name) ? LAYOUT_PLAIN : platform_of(name);
    }
    return form;
}

static bool any_name(const string_list *entries, bool (*test)(const char *name)) {
    bool found = false;
    for (size_t i = 0; i < entries->count; i++) {
        found |= test(path_name(entries->items[i]));
    }
    return found;
}

static bool add_entries(class_folder *folder, const submission_build *how, class_list *found,
                        desc_error *error) {
    if (!students_gather(folder, how, found, error)) {
        return false;
    }
    layout form = platform_among(&folder->entries);
    if (form != LAYOUT_PLAIN) {
        console_warn("%s has the names of a course platform's download; for one entrant to each "
                     "student, add --set submissions.layout=%s",
                     folder->shown, layout_names[form]);
    }
    if (any_name(&folder->entries, name_is_of_blackboard)) {
        console_warn("%s has the names of a Blackboard download, for which there is no layout, so "
                     "each file is an entrant by itself; move each student's files into a "
                     "sub-folder of their own, under their original names",
                     folder->shown);
    }
    add_plain_entries(folder, how->rules, found);
    return found->count > 0 ||
           desc_fail_at(error, folder->shown, 0, 0,
                        "this folder has no source or .so files, and no sub-folders");
}

/* ---- Archives ---- */

static bool folder_may_be_entrant(const char *path, const submission_build *how, bool *may_be,
                                  desc_error *error) {
    file_place only = {(char *)path, "", 0};
    inventory all;
    bool ok =
        inventory_take(&all, &(submission){.places = &only, .place_count = 1}, how->space, error) &&
        survey(&all, how, error);
    for (const item *each = all.items; each < all.items + all.count; each++) {
        *may_be |= each->is_strategy || (each->kind == ITEM_UNIT && each->compile_error) ||
                   each->kind == ITEM_LIBRARY || each->kind == ITEM_OPENED ||
                   each->kind == ITEM_UNOPENED;
    }
    inventory_free(&all);
    return ok;
}

static bool file_may_be_entrant(const char *path, const submission_build *how, bool *may_be,
                                desc_error *error) {
    item unit = {0};
    bool ok = !is_unit_name(path) || survey_file(path, how, &unit, error);
    *may_be =
        is_unit_name(path) ? unit.is_strategy || unit.compile_error : is_submission_name(path);
    item_free(&unit);
    return ok;
}

static bool may_be_entrant(const class_folder *folder, const char *entry,
                           const submission_build *how, bool *may_be, desc_error *error) {
    char *refusal = class_file_rejection(folder, entry, "");
    char *as_folder = string_format("%s/", path_name(entry));
    bool is_apart = name_is_clutter(path_name(entry)) || name_is_of_test(entry) ||
                    item_is_in_build(&(item){.local = as_folder}, NULL);
    *may_be = !is_apart && (refusal || is_archive(entry));
    free(as_folder);
    free(refusal);
    return is_apart || *may_be ||
           (path_is_folder(entry) ? folder_may_be_entrant(entry, how, may_be, error)
                                  : file_may_be_entrant(entry, how, may_be, error));
}

/* It is if it has a platform's names, or strategies under two names and no file called `entry`. */
static bool is_of_class(const class_folder *folder, const submission_build *how, bool *is_class,
                        desc_error *error) {
    const string_list *entries = &folder->entries;
    *is_class = platform_among(entries) != LAYOUT_PLAIN || any_name(entries, name_is_of_blackboard);
    for (size_t i = 0; i < entries->count; i++) {
        if (language_of(entries->items[i]) && name_is_entry(entries->items[i], how->rules->entry)) {
            return true;
        }
    }
    string_list names = {0};
    bool ok = true;
    for (size_t i = 0; ok && !*is_class && i < entries->count; i++) {
        bool may_be;
        ok = may_be_entrant(folder, entries->items[i], how, &may_be, error);
        if (may_be) {
            string_list_add_new(&names, path_stem(entries->items[i]));
        }
        *is_class = names.count > 1;
    }
    string_list_free(&names);
    return ok;
}

/* Lists the entries of the folder that all else lies in, and the clutter around it. */
static bool list_unwrapped(const char *path, string_list *entries, desc_error *error) {
    char *inner = folder_wrapped_in(path);
    bool unwraps = inner && platform_of(path_name(inner)) == LAYOUT_PLAIN;
    string_list here = {0};
    bool ok =
        folder_list_all(path, &here, error) && (!unwraps || list_unwrapped(inner, entries, error));
    for (size_t i = 0; i < here.count; i++) {
        if (!unwraps || strcmp(here.items[i], inner) != 0) {
            string_list_add(entries, string_copy(here.items[i]));
        }
    }
    string_list_free(&here);
    free(inner);
    return ok;
}

static bool read_archive(class_folder *folder, const submission_build *how, class_list *found,
                         desc_error *error) {
    const unpacked *out = folder->archive;
    bool is_class = false;
    if (out->rejection && how->rules->layout != LAYOUT_PLAIN) {
        return desc_fail_at(error, folder->shown, 0, 0, "cannot open it: %s", out->rejection);
    }
    if (!out->rejection && !(list_unwrapped(out->folder, &folder->entries, error) &&
                             is_of_class(folder, how, &is_class, error))) {
        return false;
    }
    if (!is_class) {
        class_member *only = APPEND(found->members, found->count);
        only->path = string_copy(folder->shown);
        submission_add_place(&only->work, folder->shown, "", 0);
        only->work.rejection =
            out->rejection
                ? string_format("%s cannot be opened: %s", path_name(folder->shown), out->rejection)
                : NULL;
        return true;
    }
    for (size_t i = 0; i < out->skipped.count; i++) {
        string_list_add(&found->passed_over,
                        string_format("%s/%s", folder->shown, out->skipped.items[i]));
    }
    return add_entries(folder, how, found, error);
}

bool class_read(const char *path, const submission_build *how, class_list *found,
                desc_error *error) {
    *found = (class_list){0};
    unpacked archive = {0};
    class_folder folder = {path, .archive = &archive};
    bool ok = is_archive(path) ? archive_unpack(path, NULL, how->space, &archive, error) &&
                                     read_archive(&folder, how, found, error)
                               : folder_list_all(path, &folder.entries, error) &&
                                     add_entries(&folder, how, found, error);
    string_list_free(&folder.entries);
    unpacked_free(&archive);
    return ok;
}

/* A whole download may have a name of Canvas's form by chance, such as hw_2026_10_01.zip. */
static bool holds_download(const char *archive, const submission_build *how) {
    unpacked out;
    string_list entries = {0};
    desc_error ignored;
    bool found = archive_unpack(archive, NULL, how->space, &out, &ignored) && !out.rejection &&
                 list_unwrapped(out.folder, &entries, &ignored) &&
                 platform_among(&entries) == how->rules->layout;
    if (out.folder) {
        tree_remove(AT_FDCWD, out.folder);
    }
    string_list_free(&entries);
    unpacked_free(&out);
    return found;
}

bool class_is_upload(const char *path, const submission_build *how) {
    layout form = how->rules->layout;
    return platform_has_form(form, path_name(path)) && path_exists(path) &&
           (path_is_folder(path) ? form != LAYOUT_CANVAS
                                 : !is_archive(path) || !holds_download(path, how));
}

bool class_is_stray(const char *path) {
    return path_exists(path) && !is_meant_as_entrant(path);
}

bool class_read_part(const char *path, const string_list *names, const submission_build *how,
                     class_list *found, desc_error *error) {
    *found = (class_list){0};
    class_folder folder = {path, .archive = &(unpacked){0}, .named = names};
    bool ok =
        folder_list_all(path, &folder.entries, error) && add_entries(&folder, how, found, error);
    string_list_free(&folder.entries);
    return ok;
}

void class_free(class_list *found) {
    for (class_member *each = found->members; each < found->members + found->count; each++) {
        free(each->path);
        competitor_free(&each->student);
        submission_free(&each->work);
        submission_facts_free(&each->facts);
    }
    free(found->members);
    string_list_free(&found->passed_over);
}
