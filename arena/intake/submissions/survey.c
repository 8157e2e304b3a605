#include "arena/intake/submissions/survey.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/intake/submissions/starter.h"

#define PLUGIN_SYMBOL "desc_plugin"

static int by_bytes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(digest));
}

static digest digest_without_names(const source_set *files) {
    digest *parts = allocate(files->count, sizeof *parts);
    for (size_t i = 0; i < files->count; i++) {
        parts[i] = starter_digest(&files->items[i].text);
    }
    qsort(parts, files->count, sizeof *parts, by_bytes);
    digest whole = digest_of(parts, files->count * sizeof *parts);
    free(parts);
    return whole;
}

static bool is_provided_name(const char *name, const char *provided) {
    char *path = provided ? path_join(provided, path_name(name)) : NULL;
    bool found = path && path_exists(path);
    free(path);
    return found;
}

/* `path` and `units` are as in a compile_request. */
static bool survey_source(item *source, const char *path, const string_list *units,
                          const submission_build *how, desc_error *error) {
    compiled found;
    compile_request request = {.path = path,
                               .units = units,
                               .provided = how->rules->provided,
                               .sandbox = how->sandbox,
                               .only_survey = true};
    bool ok = compile_submission(&request, &found, error);
    source->compile_error = string_copy_or_null(found.rejection);
    source->messages = found.rejection ? string_copy(found.for_author) : NULL;
    source->symbols = symbols_read(&found.plugin);
    source->is_strategy = found.is_strategy ||
                          string_list_search(&source->symbols.defined, PLUGIN_SYMBOL) ||
                          string_list_search(&source->symbols.weak, PLUGIN_SYMBOL);
    source->is_program = found.is_program || string_list_search(&source->symbols.defined, "main");
    source->borrows = found.borrows;
    source->alters = found.alters;
    source->is_handed_out = starter_is_all(&found.sources, how->rules->provided);
    source->has_provided_name = is_provided_name(source->local, how->rules->provided);
    source->contents = found.sources.count > 0 ? digest_without_names(&found.sources)
                                               : digest_of_text(source->local);
    for (size_t i = 0; i < found.sources.count; i++) {
        char *local = inventory_local_name(path, found.sources.items[i].name);
        if (strcmp(local, source->local) != 0) {
            string_list_add(&source->reaches, string_copy(local));
        }
        free(local);
    }
    string_list_sort(&source->reaches);
    compiled_free(&found);
    return ok;
}

static void survey_library(item *library, const submission_build *how) {
    desc_bytes bytes = {0};
    desc_error ignored;
    bool is_read = path_is_plain_file(library->path) &&
                   desc_file_read(library->path, PLUGIN_MAX_FILE, &bytes, &ignored);
    library->contents = is_read ? starter_digest(&bytes) : digest_of_text(library->name);
    library->is_handed_out = is_read && starter_is(library->name, &bytes, how->rules->provided);
    free(bytes.data);
}

bool survey(inventory *all, const submission_build *how, desc_error *error) {
    bool ok = true;
    for (item *each = all->items; ok && each < all->items + all->count; each++) {
        if (each->kind == ITEM_UNIT || each->kind == ITEM_SCRIPT) {
            ok = survey_source(each, all->whole.places[each->place].path,
                               &(string_list){(char **)&each->local, 1}, how, error);
        } else if (each->kind == ITEM_LIBRARY) {
            survey_library(each, how);
        }
    }
    return ok;
}

bool survey_file(const char *path, const submission_build *how, item *found, desc_error *error) {
    *found = (item){ITEM_UNIT, string_copy(path_name(path)), .local = path_name(path)};
    return survey_source(found, path, NULL, how, error);
}
