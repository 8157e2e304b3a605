/* From what the user wrote to a list of named entrants. */
#include "arena/inputs/entrants/roster.h"

#include <string.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/inputs/bundled.h"
#include "arena/inputs/compile/language.h"
#include "arena/inputs/entrants/params.h"
#include "arena/inputs/names.h"
#include "arena/inputs/submissions/archive.h"
#include "arena/inputs/submissions/class.h"

typedef struct finding {
    const config *config;
    roster_scope scope;
    roster *found;
} finding;

/* Without a `name` it is named by its path, once all are known; until then `name` holds only what
 * will follow that. */
static entrant *add(finding *in, entrant_origin origin, const char *source, const char *name) {
    output_protect(source);
    entrant *added = APPEND(in->found->items, in->found->count);
    *added = (entrant){.origin = origin,
                       .source = string_copy(source),
                       .name = string_copy(name),
                       .named_by_path = !name};
    if (origin == FROM_FILE) {
        added->location = name ? string_copy(name) : path_full(source);
        submission_add_place(&added->work, source, "", 0);
    }
    return added;
}

/* Takes over the member's submission and facts. */
static void add_member(finding *in, class_member *member) {
    entrant *added = add(in, FROM_FILE, member->path, NULL);
    submission_free(&added->work);
    added->work = member->work;
    added->submitted = member->facts;
    if (member->is_student) { /* a namesake in another download is another student */
        string_append(&added->location, "_%s", member->facts.student_id);
    }
    member->work = (submission){0};
    member->facts = (submission_facts){0};
}

static bool add_class(finding *in, const char *path, desc_error *error) {
    const config *known = in->config;
    roster *found = in->found;
    submission_build how = {&known->submissions, BUILD_PLAIN, known->settings.limits.sandbox,
                            found->space};
    class_list class;
    bool ok = class_read(path, &how, &class, error);
    for (size_t i = 0; i < class.count; i++) {
        add_member(in, &class.members[i]);
    }
    char *full = path_full(path), *prefix = path_join(path, "");
    for (size_t i = 0; i < class.passed_over.count; i++) {
        const char *entry = class.passed_over.items[i];
        *APPEND(found->unclaimed, found->unclaimed_count) = (unclaimed_entry){
            string_copy(entry), string_format("%s/%s", path_name(full), entry + strlen(prefix))};
    }
    free(prefix);
    free(full);
    class_free(&class);
    return ok;
}

static bool names_plugin(const char *text, const char *folder) {
    char *bundled = bundled_find(BUNDLED_STRATEGIES, text);
    char *path = path_join(folder, text);
    bool found = bundled || path_exists(path);
    free(bundled);
    free(path);
    return found;
}

/* A file's name may hold colons too, so parts are taken off only until what is left is known. */
static char *without_params(const finding *in, const mention *wanted) {
    char *head = string_copy(wanted->text);
    char *colon;
    while (!config_named(in->config, head) && !names_plugin(head, wanted->folder) &&
           (colon = strrchr(head, ':')) && strchr(colon, '=')) {
        *colon = '\0';
    }
    return head;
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

static bool add_plugin(finding *in, const char *head, const char *folder, bool many,
                       desc_error *error) {
    char *bundled = bundled_find(BUNDLED_STRATEGIES, head);
    char *path = path_join(folder, head);
    bool ok = true;
    if (bundled) {
        add(in, FROM_FILE, bundled, head)->is_bundled = true;
    } else if (*head && many && (path_is_folder(path) || (is_archive(path) && path_exists(path)))) {
        ok = add_class(in, path, error);
    } else if (*head && path_exists(path)) {
        add(in, FROM_FILE, path, NULL);
    } else if (strchr(head, '@') || in->scope == FIND_STORED_TOO) {
        add(in, FROM_DATABASE, head, head)->folder = string_copy(folder);
    } else {
        roster_fail_unknown(in->config, head, path, error);
        ok = false;
    }
    free(path);
    free(bundled);
    return ok;
}

static bool add_named(finding *in, const named_entrant *named, desc_error *error) {
    const mention *plugin = &named->plugin.items[0];
    char *head = without_params(in, plugin);
    bool ok = add_plugin(in, head, plugin->folder, false, error) || mention_fail(plugin, error);
    if (ok) {
        entrant *added = &in->found->items[in->found->count - 1];
        free(added->name);
        added->name = string_copy(named->name);
        added->named_by_path = false;
        params_assign(added, plugin->text + strlen(head), plugin->where);
        for (size_t i = 0; i < named->params.count; i++) {
            const mention *param = &named->params.items[i];
            mention_list_add(&added->assignments, param->text, NULL, param->where);
        }
    }
    free(head);
    return ok;
}

static bool add_mention(finding *in, const mention *wanted, desc_error *error) {
    size_t first = in->found->count;
    char *head = without_params(in, wanted);
    const char *parts = wanted->text + strlen(head);
    const named_entrant *named = config_named(in->config, head);
    bool ok =
        named ? add_named(in, named, error)
              : add_plugin(in, head, wanted->folder, in->scope == FIND_MANY_IN_FOLDERS, error) ||
                    mention_fail(wanted, error);
    for (size_t i = first; i < in->found->count; i++) {
        params_assign(&in->found->items[i], parts, wanted->where);
        string_append(&in->found->items[i].name, "%s", parts);
    }
    free(head);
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

static void choose_names(roster *found, roster_scope scope) {
    naming *names = allocate(found->count, sizeof *names);
    for (size_t i = 0; i < found->count; i++) {
        const entrant *each = &found->items[i];
        names[i] = (naming){.path = each->named_by_path ? each->source : NULL,
                            .suffix = each->name,
                            .has_no_ending = each->submitted.student_id ||
                                             (each->work.place_count > 0 &&
                                              path_is_folder(each->work.places[0].path))};
    }
    names_choose(names, found->count);
    if (scope == FIND_PAIR && !names[1].name) {
        names[1].name = string_format("%s (2)", names[0].name);
    }
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        if (names[i].name) {
            free(found->items[i].name);
            found->items[i].name = names[i].name;
            found->items[kept++] = found->items[i];
        } else {
            entrant_free(&found->items[i]);
        }
    }
    found->count = kept;
    free(names);
}

bool roster_has(const roster *all, const char *name) {
    for (size_t i = 0; i < all->count; i++) {
        if (strcmp(all->items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool entrant_name_is(const char *entered, const char *name) {
    size_t length = strlen(name);
    return strncmp(entered, name, length) == 0 &&
           (entered[length] == '\0' || entered[length] == ':');
}

/* A mistake in a [strategy] section is reported even if the section is not used this time. */
static bool add_unused_sections(finding *in, desc_error *error) {
    const config *all = in->config;
    for (size_t i = 0; i < all->named_count; i++) {
        if (roster_has(in->found, all->named[i].name)) {
            continue;
        }
        if (!add_named(in, &all->named[i], error)) {
            return false;
        }
        in->found->items[in->found->count - 1].only_checked = true;
    }
    return true;
}

bool roster_find(const mention_list *wanted, const config *known, roster_scope scope, roster *found,
                 desc_error *error) {
    *found = (roster){.space = scratch_create()};
    finding in = {known, scope, found};
    bool ok = wanted->count > 0 || add_bundled(&in, error);
    for (size_t i = 0; ok && i < wanted->count; i++) {
        ok = add_mention(&in, &wanted->items[i], error);
    }
    if (ok) {
        choose_names(found, scope);
        ok = add_unused_sections(&in, error);
    }
    return ok;
}

void entrant_free(entrant *each) {
    free(each->name);
    free(each->source);
    free(each->folder);
    free(each->location);
    submission_free(&each->work);
    mention_list_free(&each->assignments);
    free(each->rejection.text);
    free(each->messages);
    free(each->plugin.bytes.data);
    source_set_free(&each->sources);
    submission_facts_free(&each->submitted);
    free(each->description);
    free(each->params_text);
    free(each->overrides);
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
