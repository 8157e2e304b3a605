/* From what the user wrote to a list of named entrants. */
#include "arena/intake/entrants/roster.h"

#include <string.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/compile/interpreter.h"
#include "arena/compile/language.h"
#include "arena/inputs/bundled.h"
#include "arena/inputs/names.h"
#include "arena/intake/entrants/params.h"
#include "arena/intake/submissions/archive.h"
#include "arena/intake/submissions/class.h"

typedef struct finding {
    const config *config;
    roster_scope scope;
    roster *found;
    /* The mentions that are entries of a download, and those of them that have been entered. */
    string_list singled_out, entered;
} finding;

static entrant *add(finding *in, entrant_origin origin, const char *source) {
    output_protect(source);
    entrant *added = APPEND(in->found->items, in->found->count);
    *added = (entrant){.origin = origin, .source = string_copy(source)};
    return added;
}

static entrant *add_file(finding *in, const char *path) {
    entrant *added = add(in, FROM_FILE, path);
    char *location = path_full(path);
    added->author = (competitor){.kind = COMPETITOR_FILE,
                                 .name = path_is_folder(path) ? string_copy(path_name(location))
                                                              : name_of_file(location),
                                 .location = location};
    added->named_by_path = true;
    submission_add_place(&added->work, path, "", 0);
    return added;
}

/* Takes over what the member has. */
static void add_member(finding *in, class_member *member) {
    entrant *added = add_file(in, member->path);
    submission_free(&added->work);
    added->work = member->work;
    added->submitted = member->facts;
    added->upload = member->upload;
    if (member->student.kind == COMPETITOR_STUDENT) {
        competitor_free(&added->author);
        added->author = member->student;
    }
    *member = (class_member){.path = member->path};
}

static submission_build reading_for(const finding *in) {
    const config *known = in->config;
    return (submission_build){.rules = &known->submissions,
                              .sandbox = known->settings.limits.sandbox,
                              .space = in->found->space};
}

/* `names` are those of the entries to read, or NULL for all. */
static bool add_class(finding *in, const char *path, const string_list *names, desc_error *error) {
    roster *found = in->found;
    submission_build how = reading_for(in);
    class_list class;
    bool ok = names ? class_read_part(path, names, &how, &class, error)
                    : class_read(path, &how, &class, error);
    for (size_t i = 0; i < class.count; i++) {
        add_member(in, &class.members[i]);
    }
    char *full = path_full(path), *prefix = path_join(path, "");
    for (size_t i = 0; i < class.passed_over.count; i++) {
        const char *entry = class.passed_over.items[i];
        *APPEND(found->unclaimed, found->unclaimed_count) = (unclaimed_file){
            string_copy(entry), string_format("%s/%s", path_name(full), entry + strlen(prefix))};
    }
    free(prefix);
    free(full);
    class_free(&class);
    return ok;
}

/* ---- A download's entries, named one by one ---- */

static char *path_without_final_slash(const char *folder, const char *name) {
    char *path = path_join(folder, name);
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';) {
        path[--length] = '\0';
    }
    return path;
}

/* The uploads, and beside them the files that their folder would pass over. */
static void find_singled_out(finding *in, const mention_list *wanted) {
    submission_build how = reading_for(in);
    string_list folders = {0};
    for (int is_second_pass = 0; is_second_pass < 2; is_second_pass++) {
        for (const mention *each = wanted->items; each < wanted->items + wanted->count; each++) {
            char *path = path_without_final_slash(each->folder, each->text),
                 *folder = path_folder(path);
            if (is_second_pass ? string_list_has(&folders, folder) && class_is_stray(path)
                               : class_is_upload(path, &how)) {
                string_list_add_new(&in->singled_out, string_copy(path));
                string_list_add_new(&folders, string_copy(folder));
            }
            free(folder);
            free(path);
        }
    }
    string_list_free(&folders);
}

/* Enters all of them that lie beside `one`, as a class. */
static bool add_singled_out(finding *in, const char *one, desc_error *error) {
    const string_list *paths = &in->singled_out;
    char *folder = path_folder(one);
    string_list names = {0};
    for (size_t i = 0; i < paths->count; i++) {
        char *other = path_folder(paths->items[i]);
        if (strcmp(other, folder) == 0) {
            string_list_add(&names, string_copy(path_name(paths->items[i])));
            string_list_add(&in->entered, string_copy(paths->items[i]));
        }
        free(other);
    }
    bool ok = add_class(in, folder, &names, error);
    string_list_free(&names);
    free(folder);
    return ok;
}

/* Gradescope's folder may be that of several partners, so it is a student's only in a class. */
static bool is_students(const char *entry, bool many, const submission_build *how) {
    return (many || how->rules->layout != LAYOUT_GRADESCOPE) && class_is_upload(entry, how);
}

/* ---- Names ---- */

typedef struct name_context {
    const config *config;
    const char *folder;
} name_context;

static bool is_known(const char *name, const void *context) {
    const name_context *in = context;
    char *path = path_join(in->folder, name);
    bool known = config_named(in->config, name) || bundled_has(BUNDLED_STRATEGIES, name) ||
                 path_exists(path);
    free(path);
    return known;
}

static typed_name parse(const finding *in, const mention *wanted) {
    return typed_name_parse(wanted->text, is_known, &(name_context){in->config, wanted->folder});
}

bool roster_fail_unknown(const config *known, const char *head, const char *path,
                         desc_error *error) {
    if (strchr(head, ':')) {
        return desc_fail(error, "'%s' is not a file; write a parameter as NAME:param=value", head);
    }
    if (strpbrk(head, "/.")) {
        return desc_fail_at(error, path, 0, 0, "no such file or folder");
    }
    suggestion hint = {.typed = head};
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        char *source = string_format("%s%s", head, languages[i].endings[0]);
        if (path_exists(source)) {
            suggestion_offer(&hint, source);
        }
        free(source);
    }
    bundled_offer_names(BUNDLED_STRATEGIES, &hint);
    for (size_t i = 0; i < known->named_count; i++) {
        if (strcmp(head, known->named[i].name) != 0) { /* a section's plugin is never a section */
            suggestion_offer(&hint, known->named[i].name);
        }
    }
    desc_error_set(error, "'%s' is neither a file nor a known strategy", head);
    return suggestion_fail(&hint, "those are", error);
}

static bool add_plugin(finding *in, const mention *wanted, bool many, desc_error *error) {
    size_t first = in->found->count;
    typed_name typed = parse(in, wanted);
    char *bundled = bundled_find(BUNDLED_STRATEGIES, typed.head);
    char *path = path_join(wanted->folder, typed.head);
    char *entry = path_without_final_slash(wanted->folder, typed.head);
    submission_build how = reading_for(in);
    bool exists = *typed.head && path_exists(path), ok = true;
    if (bundled) {
        entrant *added = add(in, FROM_FILE, bundled);
        added->author = (competitor){.kind = COMPETITOR_BUNDLED, .name = string_copy(typed.head)};
        submission_add_place(&added->work, bundled, "", 0);
    } else if (many && !*typed.params && string_list_has(&in->singled_out, entry)) {
        ok = string_list_has(&in->entered, entry) || add_singled_out(in, entry, error);
    } else if (exists && is_students(entry, many, &how)) {
        char *folder = path_folder(entry), *name = (char *)path_name(entry);
        ok = add_class(in, folder, &(string_list){&name, 1}, error);
        free(folder);
    } else if (exists && many && (path_is_folder(path) || is_archive(path))) {
        ok = add_class(in, path, NULL, error);
    } else if (exists) {
        add_file(in, path);
    } else if (typed.version || in->scope == FIND_STORED_TOO) {
        add(in, FROM_DATABASE, typed.head);
    } else {
        roster_fail_unknown(in->config, typed.head, path, error);
        ok = false;
    }
    for (size_t i = first; i < in->found->count; i++) {
        entrant *added = &in->found->items[i];
        added->typed = typed_name_copy(&typed);
        added->folder = string_copy(wanted->folder);
        added->suffix = safe_line(typed.params);
        params_assign(added, typed.params, wanted->where);
    }
    free(entry);
    free(path);
    free(bundled);
    typed_name_free(&typed);
    if (!ok) {
        mention_fail(wanted, error);
    }
    return ok;
}

/* `params` are those typed after the section's name, at `where`. */
static bool add_section(finding *in, const named_entrant *section, const char *params,
                        const char *where, desc_error *error) {
    size_t before = in->found->count;
    if (!add_plugin(in, &section->plugin.items[0], false, error)) {
        return false;
    }
    if (in->found->count == before) {
        return desc_fail(error, "the plugin of [strategy %s] is no one's upload", section->name);
    }
    entrant *added = &in->found->items[in->found->count - 1];
    added->section = string_copy(section->name);
    added->named_by_path = false;
    free(added->suffix);
    added->suffix = safe_line(params);
    for (size_t i = 0; i < section->params.count; i++) {
        const mention *param = &section->params.items[i];
        mention_list_add(&added->assignments, param->text, NULL, param->where);
    }
    params_assign(added, params, where);
    return true;
}

static bool add_mention(finding *in, const mention *wanted, desc_error *error) {
    typed_name typed = parse(in, wanted);
    const named_entrant *section = config_named(in->config, typed.head);
    bool ok = section ? add_section(in, section, typed.params, wanted->where, error)
                      : add_plugin(in, wanted, in->scope == FIND_MANY_IN_FOLDERS, error);
    typed_name_free(&typed);
    return ok && (in->found->count <= MAX_ENTRANTS ||
                  desc_fail(error, "too many entrants; the limit is %d", MAX_ENTRANTS));
}

static bool add_bundled(finding *in, desc_error *error) {
    string_list names = {0};
    bool ok = bundled_names(BUNDLED_STRATEGIES, &names, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        ok = add_mention(in, &(mention){names.items[i], ".", ""}, error);
    }
    string_list_free(&names);
    return ok;
}

bool roster_has_section(const roster *all, const char *section) {
    for (const entrant *each = all->items; each < all->items + all->count; each++) {
        if (each->section && strcmp(each->section, section) == 0) {
            return true;
        }
    }
    return false;
}

/* A mistake in a [strategy] section is reported even if the section is not used this time. */
static bool add_unused_sections(finding *in, desc_error *error) {
    const config *all = in->config;
    for (size_t i = 0; i < all->named_count; i++) {
        if (roster_has_section(in->found, all->named[i].name)) {
            continue;
        }
        if (!add_section(in, &all->named[i], "", NULL, error)) {
            return false;
        }
        entrant *added = &in->found->items[in->found->count - 1];
        added->only_checked = true;
        added->label = safe_line(added->section);
        added->name = string_copy(added->label);
    }
    return true;
}

bool roster_find(const mention_list *wanted, const config *known, roster_scope scope, roster *found,
                 desc_error *error) {
    *found = (roster){.space = scratch_create()};
    interpreter_confine(known->settings.limits.sandbox);
    finding in = {.config = known, .scope = scope, .found = found};
    const char *provided = known->submissions.provided;
    if (provided && !path_is_folder(provided)) {
        return desc_fail_at(
            error, provided, 0, 0,
            "submissions.provided must name a folder, with what the course handed out");
    }
    if (scope == FIND_MANY_IN_FOLDERS) {
        find_singled_out(&in, wanted);
    }
    bool ok = wanted->count > 0 || add_bundled(&in, error);
    for (size_t i = 0; ok && i < wanted->count; i++) {
        ok = add_mention(&in, &wanted->items[i], error);
    }
    if (ok) {
        roster_choose_labels(found, scope);
        ok = add_unused_sections(&in, error);
    }
    string_list_free(&in.singled_out);
    string_list_free(&in.entered);
    return ok;
}

void roster_free(roster *all) {
    for (size_t i = 0; i < all->count; i++) {
        entrant_free(&all->items[i]);
    }
    free(all->items);
    for (size_t i = 0; i < all->unclaimed_count; i++) {
        free(all->unclaimed[i].path);
        free(all->unclaimed[i].shown);
    }
    free(all->unclaimed);
    string_list_free(&all->passed_over);
    scratch_free(all->space);
    *all = (roster){0};
}
