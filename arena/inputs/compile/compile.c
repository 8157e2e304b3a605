#include "arena/inputs/compile/compile.h"

#include <string.h>

#include "arena/base/safe_text.h"
#include "arena/inputs/compile/cache.h"
#include "arena/inputs/compile/diagnosis.h"
#include "arena/inputs/compile/sanitizer.h"
#include "arena/match/sandbox/landlock.h"

/* How to build, whatever the sources. */
typedef struct recipe {
    const toolchain *tools;
    string_list flags; /* without any path */
    bool debug, confined;
} recipe;

static void add_words(string_list *list, const char *words) {
    for (const char *at = words; *at; at += *at == ' ') {
        size_t length = strcspn(at, " ");
        string_list_add(list, bytes_copy(at, length));
        at += length;
    }
}

static digest digest_of_words(const char *first, const string_list *words) {
    char *text = string_copy(first);
    for (size_t i = 0; i < words->count; i++) {
        string_append(&text, " %zu:%s", strlen(words->items[i]), words->items[i]);
    }
    digest result = digest_of_text(text);
    free(text);
    return result;
}

static bool choose_confinement(sandbox_mode mode, bool *confined, desc_error *error) {
    int rules = mode == SANDBOX_OFF ? -1 : landlock_create();
    *confined = rules >= 0;
    if (*confined) {
        close(rules);
    }
    return *confined || mode != SANDBOX_REQUIRED ||
           desc_fail(error, "sandbox = required, but this kernel has no Landlock to confine the "
                            "compiler with; use Linux 5.13 or later, or sandbox = auto");
}

static bool recipe_init(recipe *how, const compile_request *request, desc_error *error) {
    *how = (recipe){.tools = toolchain_get(error), .debug = request->debug || request->sanitize};
    /* Hidden, or an author's own `step` or `wait` would bind to the C library's. No fused
     * multiply-add, so that a game is the same on every processor. */
    add_words(&how->flags, "-std=gnu17 -Wall -fPIC -fvisibility=hidden -ffp-contract=off -shared "
                           "-Wl,-z,defs,--as-needed");
    add_words(&how->flags, how->debug ? "-O0 -g -fno-omit-frame-pointer" : "-O2 -Wl,--strip-debug");
    return how->tools && choose_confinement(request->sandbox, &how->confined, error) &&
           (!request->sanitize || sanitizer_flags(how->tools, &how->flags, error));
}

/* The arguments that depend on where the entrant lies or what it is called. */
static void add_sources(string_list *words, const recipe *how, const snapshot *sources) {
    const char *folder = sources->entrant.folder;
    string_list_add(words, how->debug ? string_format("-ffile-prefix-map=" JOB_FOLDER "=%s", folder)
                                      : string_copy("-ffile-prefix-map=" JOB_FOLDER "/="));
    /* <own.h> is found too, but never in place of a system header. */
    add_words(words, "-iquote " JOB_FOLDER " -idirafter " JOB_FOLDER " -x c");
    bool reaches_outside = false;
    for (size_t i = 0; i < sources->file_count; i++) {
        const source_file *file = &sources->files[i];
        if (file->is_unit) {
            string_list_add(words, string_format(JOB_FOLDER "/%s", file->name));
        }
        reaches_outside |= file->is_outside;
    }
    if (reaches_outside) {
        string_list_add(words, string_format("-iquote%s", folder));
    }
}

static bool run_compiler(const recipe *how, const snapshot *sources, job_result *build,
                         desc_error *error) {
    string_list words = {0};
    for (size_t i = 0; i < how->flags.count; i++) {
        string_list_add(&words, string_copy(how->flags.items[i]));
    }
    string_list_add(&words, string_format("-I%s", how->tools->include_folder));
    add_sources(&words, how, sources);
    add_words(&words, "-x none -o " JOB_PRODUCT);
    string_list_add(&words, string_copy(how->tools->library));
    add_words(&words, "-lm");
    bool ok = toolchain_run(how->tools, &words, sources, how->confined, build, error);
    string_list_free(&words);
    return ok;
}

/* So that a broken compiler is not held against the entrants. */
static bool check_compiler(const recipe *how, desc_error *error) {
    char text[] =
        "#include <stdio.h>\n#include <desc/strategy.h>\nconst desc_strategy desc_plugin;\n";
    source_file file = {"trial.c", {text, strlen(text)}, .is_unit = true};
    snapshot trial = {.entrant.folder = "/", .shown_folder = "", .files = &file, .file_count = 1};
    job_result build;
    bool ok = run_compiler(how, &trial, &build, error);
    if (ok && !build.product.data) {
        char *reason = diagnosis_reason(&build, &trial);
        ok = desc_fail(error, "%s cannot build even an empty strategy (%s); check $CC%s",
                       how->tools->command.items[0], reason,
                       how->confined ? ", or try limits.sandbox=off" : "");
        free(reason);
    }
    job_result_free(&build);
    return ok;
}

static digest identity_of(const recipe *how, const snapshot *sources) {
    char *parts = string_format("%s %s", how->tools->identity.hex, snapshot_digest(sources).hex);
    digest identity = digest_of_words(parts, &how->flags);
    free(parts);
    return identity;
}

/* Finer than the identity. Messages and __FILE__ hold the sources' names, and an unconfined
 * compiler may have read what a confined one must not. */
static digest cache_key(const recipe *how, const snapshot *sources, const digest *identity) {
    string_list words = {0};
    add_words(&words, how->confined ? "confined" : "unconfined");
    add_sources(&words, how, sources);
    for (size_t i = 0; i < sources->file_count; i++) {
        const desc_bytes *text = &sources->files[i].text;
        string_list_add(&words, string_copy(digest_of(text->data, text->size).hex));
    }
    digest key = digest_of_words(identity->hex, &words);
    string_list_free(&words);
    return key;
}

static bool build_and_keep(const recipe *how, const snapshot *sources, const digest *key,
                           job_result *build, desc_error *error) {
    if (!run_compiler(how, sources, build, error)) {
        return false;
    }
    if (!build->product.data && !diagnosis_blames_source(build)) {
        return check_compiler(how, error);
    }
    cache_store(key, build);
    return true;
}

static bool compile_sources(const recipe *how, const snapshot *sources, compiled *result,
                            desc_error *error) {
    result->identity = identity_of(how, sources);
    for (size_t i = 0; i < sources->file_count; i++) {
        source_set_add(&result->sources, sources->files[i].name, &sources->files[i].text);
    }
    digest key = cache_key(how, sources, &result->identity);
    job_result build = {0};
    bool ok = cache_load(&key, &build) || build_and_keep(how, sources, &key, &build, error);
    if (ok) {
        result->messages = diagnosis_messages(&build, sources);
        result->reason = build.product.data ? NULL : diagnosis_reason(&build, sources);
        result->plugin = build.product;
        build.product.data = NULL;
    }
    job_result_free(&build);
    return ok;
}

bool compile_entrant(const compile_request *request, compiled *result, desc_error *error) {
    *result = (compiled){0};
    recipe how;
    snapshot sources = {0};
    desc_error refusal;
    bool ok = recipe_init(&how, request, error);
    if (ok && snapshot_take(&sources, request->path, request->sandbox != SANDBOX_OFF, &refusal)) {
        ok = compile_sources(&how, &sources, result, error);
    } else if (ok) {
        result->reason = safe_line(refusal.message);
        result->identity = digest_of_text(result->reason);
    }
    result->messages = result->messages ? result->messages : string_copy("");
    snapshot_free(&sources);
    string_list_free(&how.flags);
    return ok;
}

void compiled_free(compiled *result) {
    free(result->plugin.data);
    free(result->messages);
    free(result->reason);
    source_set_free(&result->sources);
    *result = (compiled){0};
}
