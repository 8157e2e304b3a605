/* Getting each entrant's plugin from its files. */
#include "arena/intake/entrants/roster.h"
#include "arena/intake/submissions/plugin.h"

#include <string.h>

#include "arena/base/console.h"
#include "arena/base/parallel.h"
#include "arena/base/path.h"
#include "arena/base/progress.h"
#include "arena/compile/interpreter.h"
#include "arena/compile/language.h"

typedef struct building {
    roster *all;
    const roster_loading *how;
    char **messages, **failures; /* for each entrant */
    progress bar;
} building;

static void take_product(entrant *each, built_submission *result) {
    compiled *product = &result->product;
    each->rejection = result->rejection;
    each->plugin = (plugin_image){product->plugin, product->identity};
    each->sources = product->sources;
    each->messages = string_copy(product->for_author);
    each->is_library = result->is_library;
    result->rejection = (rejection){0};
    product->plugin = (desc_bytes){0};
    product->sources = (source_set){0};
}

/* The `entry` of the [student] section that has its id, or else its name. */
static const char *chosen_file(const entrant *each, const decision_list *decisions) {
    char *key = competitor_key(&each->author);
    const char *names[] = {each->author.student_id, key, each->label, each->author.name};
    const char *entry = NULL;
    for (size_t i = 0; !entry && i < COUNT_OF(names); i++) {
        const student_decision *section = names[i] ? decision_find(decisions, names[i]) : NULL;
        entry = section ? section->entry : NULL;
    }
    free(key);
    return entry;
}

static void build_one(void *context, size_t index, int thread) {
    building *work = context;
    const roster_loading *how = work->how;
    entrant *each = &work->all->items[index];
    if (each->origin != FROM_FILE) {
        return;
    }
    if (thread == 0) {
        progress_update(&work->bar, (int64_t)index);
    }
    /* Nothing is confined under --debug, and valgrind would complain of Landlock's calls. */
    sandbox_mode mode = build_is_in_process(how->build) ? SANDBOX_OFF : how->limits->sandbox;
    submission_build build = {how->rules, how->build, mode, work->all->space,
                              chosen_file(each, how->decisions)};
    built_submission result;
    desc_error error;
    if (!submission_make_plugin(&each->work, &build, &result, &each->submitted, &error)) {
        work->failures[index] = string_copy(error.message);
    } else if (result.is_library && how->build == BUILD_SANITIZED && !each->only_checked) {
        work->failures[index] = string_format(
            "--sanitize rebuilds a strategy, so it needs the source and not %s", each->source);
    }
    if (result.product.environment.count > 0 && !each->only_checked) {
        *how->environment = result.product.environment;
        result.product.environment = (string_list){0};
    }
    work->messages[index] = string_copy(result.product.messages);
    take_product(each, &result);
    built_submission_free(&result);
}

/* The first part of each file's name, as a path beside the entrant. */
static void add_neighbours(const entrant *each, string_list *paths) {
    int folder = (int)(path_name(each->source) - each->source);
    for (size_t i = 0; i < each->sources.count; i++) {
        const char *name = each->sources.items[i].name;
        int length = (int)strcspn(name, "/");
        string_list_add(paths, string_format("%.*s%.*s", folder, each->source,
                                             length + (name[length] == '/'), name));
    }
}

/* A header or module that an entrant beside it uses was not passed over after all. */
static void settle_passed_over(roster *all) {
    string_list used = {0};
    for (const entrant *each = all->items; each < all->items + all->count; each++) {
        if (each->origin == FROM_FILE && each->author.kind != COMPETITOR_STUDENT &&
            is_source_name(each->source)) {
            add_neighbours(each, &used);
        }
    }
    string_list_sort(&used);
    for (size_t i = 0; i < all->unclaimed_count; i++) {
        if (!string_list_search(&used, all->unclaimed[i].path)) {
            string_list_add(&all->passed_over, string_copy(all->unclaimed[i].shown));
        }
    }
    string_list_free(&used);
}

bool roster_build(roster *all, const roster_loading *how, desc_error *error) {
    building work = {all, how, allocate(all->count, sizeof(char *)),
                     allocate(all->count, sizeof(char *)),
                     progress_start("entrants", (int64_t)all->count)};
    parallel_for(all->count, how->jobs, build_one, &work);
    progress_clear(&work.bar);
    interpreter_dismiss();
    scratch_free(all->space);
    all->space = NULL;
    settle_passed_over(all);
    bool ok = true;
    for (size_t i = 0; i < all->count; i++) {
        if (work.messages[i]) {
            console_print(stderr, "%s", work.messages[i]);
        }
        ok = ok && (!work.failures[i] || desc_fail(error, "%s", work.failures[i]));
        free(work.messages[i]);
        free(work.failures[i]);
    }
    free(work.messages);
    free(work.failures);
    return ok;
}
