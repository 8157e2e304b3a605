#include "arena/inputs/submissions/submission.h"

#include <string.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/inputs/submissions/choice.h"
#include "arena/inputs/submissions/linking.h"

void submission_add_place(submission *work, const char *path, const char *prefix, int nesting) {
    *APPEND(work->places, work->place_count) =
        (file_place){string_copy(path), string_copy(prefix), nesting};
}

void submission_free(submission *work) {
    for (size_t i = 0; i < work->place_count; i++) {
        free(work->places[i].path);
        free(work->places[i].prefix);
    }
    free(work->places);
    free(work->refusal);
    *work = (submission){0};
}

const char *submission_misfit(const char *path) {
    static const char *const packed[] = {".gz", ".bz2", ".xz", ".7z", ".rar", NULL};
    static const char *const documents[] = {".txt", ".rtf", NULL};
    if (path_has_ending(path, ".rs")) {
        return "Rust is not compiled here; build it into a .so file and enter that";
    }
    if (path_has_any_ending(path, packed) && !is_archive(path)) {
        return "only zip and tar archives are opened; unpack this one into a sub-folder";
    }
    char *stem = path_stem(path);
    bool is_source = path_has_any_ending(path, documents) && language_of(stem);
    free(stem);
    return is_source
               ? "a source was saved as a document; save it as plain text, without the last ending"
               : NULL;
}

char *submission_left_out_note(const submission_facts *facts) {
    string_list code = {0};
    for (size_t i = 0; i < facts->left_out.count; i++) {
        const char *name = facts->left_out.items[i];
        if (!name_is_clutter(path_name(name)) &&
            (is_source_name(name) || path_has_ending(name, ".so") || is_archive(name) ||
             submission_misfit(name))) {
            string_list_add(&code, string_copy(name));
        }
    }
    char *played = string_list_summary(&facts->files), *others = string_list_summary(&code);
    char *note = code.count > 0 ? string_format("%s played, and not %s", played, others) : NULL;
    free(others);
    free(played);
    string_list_free(&code);
    return note;
}

/* Takes over `text`. */
static void reject(built_submission *result, rejection_kind kind, char *text) {
    result->rejection.kind = kind;
    result->rejection.text = text;
}

static void read_library(const char *path, built_submission *result) {
    compiled *product = &result->product;
    desc_error error;
    output_protect(path);
    result->is_library = true;
    if (path_exists(path) && !path_is_plain_file(path)) {
        reject(result, REJECTED_FILE, string_copy("not an ordinary file"));
    } else if (desc_file_read(path, PLUGIN_MAX_FILE, &product->plugin, &error)) {
        product->identity = digest_of(product->plugin.data, product->plugin.size);
    } else {
        reject(result, REJECTED_FILE, string_copy(error.message));
    }
}

static bool compile(const char *path, const string_list *units, const submission_build *how,
                    built_submission *result, desc_error *error) {
    compile_request request = {.path = path,
                               .units = units,
                               .kind = how->kind,
                               .sandbox = how->sandbox,
                               .forbid_planner = how->rules->forbid_planner};
    built_submission_free(result);
    bool ok = compile_entrant(&request, &result->product, error);
    if (ok && !result->product.plugin.data) {
        reject(result, REJECTED_BUILD, string_copy(result->product.reason));
    }
    return ok;
}

/* `main` is the strategy's own file, in case it was not even read. */
static void list_files(const built_submission *result, const char *prefix, const char *main,
                       string_list *files) {
    const source_set *sources = &result->product.sources;
    for (size_t i = 0; i < sources->count; i++) {
        string_list_add(files, string_format("%s%s", prefix, sources->items[i].name));
    }
    if (files->count == 0) {
        string_list_add(files, string_format("%s%s", prefix, main));
    }
}

static bool build_file(const char *path, const submission_build *how, built_submission *result,
                       submission_facts *facts, desc_error *error) {
    const char *misfit = submission_misfit(path);
    bool ok = true;
    if (misfit) {
        reject(result, REJECTED_FILE, string_format("%s: %s", path_name(path), misfit));
    } else if (language_of(path)) {
        ok = compile(path, NULL, how, result, error);
    } else {
        read_library(path, result);
    }
    list_files(result, "", path_name(path), &facts->files);
    return ok;
}

/* What the linker misses may well be in a unit that does not compile. */
static void mention_broken_unit(const inventory *all, built_submission *result) {
    for (const item *each = all->items; each < all->items + all->count; each++) {
        if (each->failure && !each->is_strategy) {
            string_append(&result->rejection.text, "; and %s does not compile: %s", each->name,
                          each->failure);
            string_append(&result->product.messages, "%s\n", each->failure);
            string_append(&result->product.for_author, "%s", each->messages);
            return;
        }
    }
}

static bool build_units(const inventory *all, item *strategy, const submission_build *how,
                        built_submission *result, desc_error *error) {
    const char *folder = all->whole.places[strategy->place].path;
    string_list units = {0}, with_tests = {0};
    desc_error doubt;
    bool ok = true;
    if (!linking_find_units(all, strategy, false, &units, &doubt)) {
        reject(result, REJECTED_FILE, string_copy(doubt.message));
    } else {
        ok = compile(folder, &units, how, result, error);
    }
    if (ok && result->rejection.kind == REJECTED_BUILD &&
        linking_find_units(all, strategy, true, &with_tests, &doubt) &&
        with_tests.count > units.count) {
        ok = compile(folder, &with_tests, how, result, error);
    }
    if (ok && result->rejection.kind == REJECTED_BUILD && !strategy->failure) {
        mention_broken_unit(all, result);
    }
    string_list_free(&with_tests);
    string_list_free(&units);
    return ok;
}

static bool build_strategy(const inventory *all, item *strategy, const submission_build *how,
                           built_submission *result, desc_error *error) {
    if (strategy->kind == ITEM_LIBRARY) {
        read_library(strategy->path, result);
        return true;
    }
    return strategy->kind == ITEM_UNIT
               ? build_units(all, strategy, how, result, error)
               : compile(all->whole.places[strategy->place].path,
                         &(string_list){(char **)&strategy->local, 1}, how, result, error);
}

static bool build_folder(const submission *work, const submission_build *how,
                         built_submission *result, submission_facts *facts, desc_error *error) {
    inventory all;
    item *strategy = NULL;
    bool ok = inventory_take(&all, work, how->space, error) &&
              choose_strategy(&all, how, &strategy, error);
    if (strategy) {
        ok = build_strategy(&all, strategy, how, result, error);
        list_files(result, all.whole.places[strategy->place].prefix, strategy->local,
                   &facts->files);
    } else if (ok) {
        reject(result, REJECTED_FILE, string_copy(all.whole.refusal));
    }
    for (const item *each = all.items; each < all.items + all.count; each++) {
        if (each->kind != ITEM_OPENED && !string_list_search(&facts->files, each->name)) {
            string_list_add(&facts->left_out, string_copy(each->name));
        }
    }
    inventory_free(&all);
    return ok;
}

static void show_users_paths(char **text, scratch *space) {
    if (*text) {
        char *translated = scratch_translate(space, *text);
        free(*text);
        *text = safe_lines(translated, strlen(translated));
        free(translated);
    }
}

bool submission_make_plugin(const submission *work, const submission_build *how,
                            built_submission *result, submission_facts *facts, desc_error *error) {
    *result = (built_submission){0};
    if (work->refusal) {
        reject(result, REJECTED_FILE, string_copy(work->refusal));
        return true;
    }
    const char *path = work->places[0].path;
    bool ok = path_is_folder(path) || is_archive(path)
                  ? build_folder(work, how, result, facts, error)
                  : build_file(path, how, result, facts, error);
    show_users_paths(&result->rejection.text, how->space);
    show_users_paths(&result->product.messages, how->space);
    show_users_paths(&result->product.for_author, how->space);
    return ok;
}

void built_submission_free(built_submission *result) {
    compiled_free(&result->product);
    free(result->rejection.text);
    *result = (built_submission){0};
}
