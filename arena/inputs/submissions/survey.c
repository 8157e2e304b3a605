#include "arena/inputs/submissions/survey.h"

#include <fnmatch.h>
#include <string.h>

#include "arena/base/path.h"
#include "arena/inputs/compile/snapshot.h"

#define PLUGIN_SYMBOL "desc_plugin"

/* The compiler cannot say what a broken unit defines. If a doubt were not held against it, an old
 * copy or the starter file would play in its place. */
static bool seems_to_define_plugin(const char *text) {
    for (const char *at = text; (at = strstr(at, PLUGIN_SYMBOL));) {
        at += strlen(PLUGIN_SYMBOL);
        at += strspn(at, " \t\r\n");
        if (!*at || !strchr(";.),", *at)) {
            return true;
        }
    }
    return false;
}

static bool survey_unit(item *unit, const char *path, const string_list *units,
                        sandbox_mode sandbox, desc_error *error) {
    compiled object;
    compile_request request = {
        .path = path, .units = units, .sandbox = sandbox, .only_object = true};
    bool ok = compile_entrant(&request, &object, error);
    unit->failure = object.reason ? string_copy(object.reason) : NULL;
    unit->messages = object.reason ? string_copy(object.for_author) : NULL;
    unit->symbols = symbols_read(&object.plugin);
    unit->is_strategy = string_list_search(&unit->symbols.defined, PLUGIN_SYMBOL) ||
                        string_list_search(&unit->symbols.weak, PLUGIN_SYMBOL) ||
                        (unit->failure && object.sources.count == 0);
    for (const named_text *file = object.sources.items;
         file < object.sources.items + object.sources.count; file++) {
        unit->is_strategy |= unit->failure && seems_to_define_plugin(file->text.data);
        if (strcmp(file->name, unit->local) != 0) {
            string_list_add(&unit->reaches, string_copy(file->name));
        }
    }
    compiled_free(&object);
    return ok;
}

/* An import reaches the module of that name beside the script, or all of the package. */
static void survey_script(item *script, const item_set *scripts) {
    const language *written_in = language_of(script->path);
    script->is_strategy = written_in->is_strategy(script->path);
    string_list names = {0};
    if (script->is_strategy) {
        written_in->read_imports(script->path, &names);
        string_list_sort(&names);
    }
    size_t folder = (size_t)(path_name(script->local) - script->local);
    for (size_t i = 0; names.count > 0 && i < scripts->count; i++) {
        const item *other = scripts->items[i];
        if (other != script && strncmp(other->local, script->local, folder) == 0) {
            char *module = bytes_copy(other->local + folder, strcspn(other->local + folder, "./"));
            if (string_list_search(&names, module)) {
                string_list_add(&script->reaches, string_copy(other->local));
            }
            free(module);
        }
    }
    string_list_sort(&script->reaches);
    string_list_free(&names);
}

bool survey(inventory *all, sandbox_mode sandbox, desc_error *error) {
    item_set scripts = items_of_kind(all, ITEM_SCRIPT);
    bool ok = true;
    for (item *each = all->items; ok && each < all->items + all->count; each++) {
        if (!each->is_surveyed && each->kind == ITEM_UNIT) {
            ok = survey_unit(each, all->whole.places[each->place].path,
                             &(string_list){(char **)&each->local, 1}, sandbox, error);
        } else if (!each->is_surveyed && each->kind == ITEM_SCRIPT) {
            survey_script(each, &scripts);
        }
        each->is_surveyed = true;
    }
    free((void *)scripts.items);
    return ok;
}

bool survey_file(const char *path, sandbox_mode sandbox, bool *may_be_strategy, desc_error *error) {
    if (!is_unit_name(path)) {
        *may_be_strategy = is_entrant_name(path);
        return true;
    }
    item unit = {.local = path_name(path)};
    bool ok = survey_unit(&unit, path, NULL, sandbox, error);
    *may_be_strategy = unit.is_strategy || unit.failure;
    item_free(&unit);
    return ok;
}

/* The patterns end in NULL. */
static bool matches_any(const char *text, const char *const *patterns, int flags) {
    while (*patterns && fnmatch(*patterns, text, flags) != 0) {
        patterns++;
    }
    return *patterns != NULL;
}

bool name_is_of_test(const char *path) {
    static const char *const patterns[] = {"[Tt]est*", "TEST*",      "*[-_]test*",
                                           "*Test*",   "conftest.*", NULL};
    return matches_any(path_name(path), patterns, 0);
}

static bool is_in_folder(const item *each, const char *const *patterns) {
    char *parts = string_copy(each->local);
    bool found = false;
    for (char *rest = parts, *part; (part = strsep(&rest, "/")) && rest;) {
        found |= matches_any(part, patterns, FNM_CASEFOLD);
    }
    free(parts);
    return found;
}

bool item_is_in_tests(const item *each, const void *unused) {
    (void)unused;
    return is_in_folder(each, (const char *const[]){"test", "tests", NULL});
}

bool item_is_in_build(const item *each, const void *unused) {
    (void)unused;
    return is_in_folder(each, (const char *const[]){"build", "cmake-build-*", NULL});
}

bool item_has_main(const item *each, const void *unused) {
    (void)unused;
    return string_list_search(&each->symbols.defined, "main");
}

bool item_is_reached_from(const item *each, const void *set) {
    const item_set *others = set;
    for (size_t i = 0; i < others->count; i++) {
        const item *other = others->items[i];
        if (other->place == each->place && string_list_search(&other->reaches, each->local)) {
            return true;
        }
    }
    return false;
}
