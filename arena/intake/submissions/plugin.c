#include "arena/intake/submissions/plugin.h"

#include <string.h>

#include "arena/base/output_file.h"
#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/intake/submissions/choice.h"
#include "arena/intake/submissions/linking.h"
#include "arena/intake/submissions/starter.h"
#include "arena/intake/submissions/survey.h"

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

/* `request` says what to build, and `how` says the rest. */
static bool compile(compile_request request, const submission_build *how, built_submission *result,
                    desc_error *error) {
    request.provided = how->rules->provided;
    request.kind = how->kind;
    request.sandbox = how->sandbox;
    request.forbid_planner = how->rules->forbid_planner;
    built_submission_free(result);
    bool ok = compile_submission(&request, &result->product, error);
    if (ok && !result->product.plugin.data) {
        reject(result, REJECTED_BUILD, string_copy(result->product.rejection));
    }
    return ok;
}

/* Builds again, if the provided folder has units that the `linked` ones need. */
static bool compile_with_provided(const char *path, const string_list *units, item_set *linked,
                                  const submission_build *how, built_submission *result,
                                  desc_error *error) {
    file_place folder = {how->rules->provided, "", MAX_ARCHIVE_NESTING};
    inventory provided;
    desc_error doubt;
    size_t own = linked->count;
    bool ok = inventory_take(&provided, &(submission){.places = &folder, .place_count = 1},
                             how->space, error) &&
              survey(&provided, how, error);
    if (ok && linking_add_units(&provided, 0, false, linked, &doubt) && linked->count > own) {
        string_list more = linking_names(&provided, linked);
        ok = compile((compile_request){path, units, .provided_units = &more}, how, result, error);
        string_list_free(&more);
    }
    linked->count = own;
    inventory_free(&provided);
    return ok;
}

static bool may_lack_provided(const built_submission *result, const submission_build *how) {
    return result->rejection.kind == REJECTED_BUILD && how->rules->provided;
}

static bool compile_file(const char *path, const submission_build *how, built_submission *result,
                         desc_error *error) {
    bool ok = compile((compile_request){.path = path}, how, result, error);
    if (ok && is_unit_name(path) && may_lack_provided(result, how)) {
        item unit;
        item_set linked = {0};
        *APPEND(linked.items, linked.count) = &unit;
        ok = survey_file(path, how, &unit, error) &&
             compile_with_provided(path, NULL, &linked, how, result, error);
        free((void *)linked.items);
        item_free(&unit);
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
    const char *by_ending = rejection_by_ending(path);
    bool ok = true;
    if (by_ending) {
        reject(result, REJECTED_UNDECIDED, string_format("%s: %s", path_name(path), by_ending));
    } else if (language_of(path)) {
        ok = compile_file(path, how, result, error);
    } else {
        read_library(path, result);
    }
    list_files(result, "", path_name(path), &facts->files);
    return ok;
}

/* What the linker misses may well be in a unit that does not compile. */
static void mention_broken_unit(const inventory *all, built_submission *result) {
    for (const item *each = all->items; each < all->items + all->count; each++) {
        if (each->kind == ITEM_UNIT && each->compile_error && !each->is_strategy &&
            !each->is_earlier) {
            string_append(&result->rejection.text, "; and %s does not compile: %s", each->name,
                          each->compile_error);
            string_append(&result->product.messages, "%s\n", each->compile_error);
            string_append(&result->product.for_author, "%s", each->messages);
            return;
        }
    }
}

/* The tests are drawn on only if nothing else has what it needs. */
static bool build_units(const inventory *all, item *strategy, const submission_build *how,
                        built_submission *result, desc_error *error) {
    const char *folder = all->whole.places[strategy->place].path;
    item_set linked = {0};
    *APPEND(linked.items, linked.count) = strategy;
    desc_error doubt;
    bool ok = true;
    if (!linking_add_units(all, strategy->place, false, &linked, &doubt)) {
        reject(result, REJECTED_UNDECIDED, string_copy(doubt.message));
    }
    string_list units = linking_names(all, &linked);
    if (!result->rejection.kind) {
        ok = compile((compile_request){.path = folder, .units = &units}, how, result, error) &&
             (!may_lack_provided(result, how) ||
              compile_with_provided(folder, &units, &linked, how, result, error));
    }
    if (ok && result->rejection.kind == REJECTED_BUILD &&
        linking_add_units(all, strategy->place, true, &linked, &doubt) &&
        linked.count > units.count) {
        string_list_free(&units);
        units = linking_names(all, &linked);
        ok = compile((compile_request){.path = folder, .units = &units}, how, result, error);
    }
    if (ok && result->rejection.kind == REJECTED_BUILD && !strategy->compile_error) {
        mention_broken_unit(all, result);
    }
    string_list_free(&units);
    free((void *)linked.items);
    return ok;
}

/* Its data may have been uploaded beside its archive, or in another. */
static bool build_script(const inventory *all, item *strategy, const submission_build *how,
                         built_submission *result, desc_error *error) {
    string_list others = {0}, main = {(char **)&strategy->local, 1};
    for (size_t i = 0; i < all->whole.place_count; i++) {
        if (i != strategy->place) {
            string_list_add(&others, string_copy(all->whole.places[i].path));
        }
    }
    const char *folder = all->whole.places[strategy->place].path;
    bool ok =
        compile((compile_request){folder, &main, .other_folders = &others}, how, result, error);
    string_list_free(&others);
    return ok;
}

static bool build_strategy(const inventory *all, item *strategy, const submission_build *how,
                           built_submission *result, desc_error *error) {
    if (strategy->kind == ITEM_LIBRARY) {
        read_library(strategy->path, result);
        return true;
    }
    return strategy->kind == ITEM_UNIT ? build_units(all, strategy, how, result, error)
                                       : build_script(all, strategy, how, result, error);
}

/* The names that those files have as items, sorted. */
static string_list items_among(const string_list *files, const file_place *place) {
    string_list names = {0};
    for (size_t i = 0; i < files->count; i++) {
        char *local = inventory_local_name(place->path, files->items[i] + strlen(place->prefix));
        string_list_add(&names, string_format("%s%s", place->prefix, local));
        free(local);
    }
    string_list_sort(&names);
    return names;
}

static bool build_folder(const submission *work, const submission_build *how,
                         built_submission *result, submission_facts *facts, desc_error *error) {
    inventory all;
    choice made = {0};
    bool ok =
        inventory_take(&all, work, how->space, error) && choose_strategy(&all, how, &made, error);
    string_list played = {0};
    item *strategy = made.strategy;
    if (strategy) {
        ok = build_strategy(&all, strategy, how, result, error);
        list_files(result, all.whole.places[strategy->place].prefix, strategy->local,
                   &facts->files);
        played = items_among(&facts->files, &all.whole.places[strategy->place]);
    } else {
        result->rejection = made.rejection;
    }
    for (const item *each = all.items; each < all.items + all.count; each++) {
        if (each->kind != ITEM_OPENED && !string_list_search(&played, each->name)) {
            string_list_add(&facts->left_out, string_copy(each->name));
            if (items_have(&made.rivals, each)) {
                string_list_add(&facts->other_strategies, string_copy(each->name));
            }
        }
    }
    string_list_free(&played);
    free((void *)made.rivals.items);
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
    if (work->rejection) {
        reject(result, REJECTED_FILE, string_copy(work->rejection));
        return true;
    }
    const char *path = work->places[0].path;
    bool ok = path_is_folder(path) || is_archive(path)
                  ? build_folder(work, how, result, facts, error)
                  : build_file(path, how, result, facts, error);
    if (result->rejection.kind == REJECTED_BUILD && result->product.lacks_header) {
        result->rejection.kind = REJECTED_MISSING;
    }
    facts->only_starter = !result->rejection.kind && !result->is_library &&
                          starter_is_all(&result->product.sources, how->rules->provided);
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
