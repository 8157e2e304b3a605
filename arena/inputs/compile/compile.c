#include "arena/inputs/compile/compile.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/inputs/compile/cache.h"
#include "arena/inputs/compile/diagnosis.h"
#include "arena/inputs/compile/includes.h"
#include "arena/inputs/compile/sanitizer.h"
#include "arena/match/sandbox/landlock.h"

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

static bool reject(compiled *result, const desc_error *why) {
    result->reason = safe_line(why->message);
    result->identity = digest_of_text(result->reason);
    return true;
}

/* So that a broken compiler is not held against the entrants. `*defect` is left alone if none is
 * found. */
static bool check_compiler(recipe how, const toolchain *tools, desc_error *defect,
                           desc_error *error) {
    char text[] =
        "#include <stdio.h>\n#include <desc/strategy.h>\nconst desc_strategy desc_plugin = {0};\n";
    const language *tried = tools->language;
    source_file file = {
        string_format("trial%s", tried->endings[0]), {text, strlen(text)}, .is_unit = true};
    snapshot trial = {.entrant.folder = "/", .shown_folder = "", .files = &file, .file_count = 1};
    job_result build;
    how.linker = tools;
    bool ok = recipe_build(&how, &trial, &build, error);
    if (ok && !build.product.data) {
        char *reason = diagnosis_reason(&build, &trial);
        desc_error_set(defect, "%s cannot build even an empty strategy (%s); check $%s%s",
                       tools->command.items[0], reason, tried->compiler_variable,
                       how.confined ? ", or try limits.sandbox=off" : "");
        free(reason);
    }
    job_result_free(&build);
    free(file.name);
    return ok;
}

static bool lack_compiler(const language *needed, const desc_error *why, compiled *result,
                          desc_error *error) {
    return needed->is_optional ? reject(result, why) : desc_fail(error, "%s", why->message);
}

static bool check_compilers(const recipe *how, compiled *result, desc_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && !result->reason && i < LANGUAGE_COUNT; i++) {
        desc_error defect = {0};
        ok = (!how->tools[i] || check_compiler(*how, how->tools[i], &defect, error)) &&
             (!*defect.message || lack_compiler(&languages[i], &defect, result, error));
    }
    return ok;
}

static bool find_compilers(recipe *how, const snapshot *sources, compiled *result,
                           desc_error *error) {
    for (size_t i = 0; i < sources->file_count; i++) {
        const source_file *file = &sources->files[i];
        desc_error missing;
        if (file->is_unit && !recipe_add_language(how, language_of(file->name), &missing)) {
            return lack_compiler(language_of(file->name), &missing, result, error);
        }
    }
    return true;
}

static bool build_or_reuse(const recipe *how, const snapshot *sources, job_result *build,
                           desc_error *error) {
    digest key = recipe_cache_key(how, sources);
    if (how->only_object) {
        key = digest_of(&key, sizeof key);
    }
    if (cache_load(&key, build)) {
        return true;
    }
    bool ok = recipe_build(how, sources, build, error);
    if (ok && (build->product.data || diagnosis_blames_source(build))) {
        cache_store(&key, build);
    }
    return ok;
}

/* Takes over the build's product. */
static bool conclude(const recipe *how, const snapshot *sources, job_result *build,
                     compiled *result, desc_error *error) {
    result->identity = recipe_identity(how, sources);
    for (size_t i = 0; i < sources->file_count; i++) {
        source_set_add(&result->sources, sources->files[i].name, &sources->files[i].text);
    }
    if (!build->product.data && !diagnosis_blames_source(build) &&
        (!diagnosis_check_shell_limits(build, error) || !check_compilers(how, result, error))) {
        return false;
    }
    if (!result->reason) {
        result->messages = diagnosis_messages(build, sources);
        result->for_author = diagnosis_for_author(build, sources, how->confined);
        result->reason = build->product.data ? NULL : diagnosis_reason(build, sources);
        result->plugin = build->product;
        build->product.data = NULL;
    }
    return result->reason || how->kind != BUILD_SANITIZED ||
           sanitizer_environment(how->linker, &result->environment, error);
}

static bool build_plugin(const recipe *how, snapshot *sources, compiled *result,
                         desc_error *error) {
    includes_problem problem;
    job_result *build = &problem.failure;
    bool ok = includes_gather(how, sources, &problem, error);
    if (ok && *problem.refusal.message) {
        reject(result, &problem.refusal);
    } else if (ok) {
        ok = (build->said.data || build_or_reuse(how, sources, build, error)) &&
             conclude(how, sources, build, result, error);
    }
    job_result_free(build);
    return ok;
}

static bool compile_sources(const compile_request *request, compiled *result, desc_error *error) {
    recipe how = {.kind = request->kind, .only_object = request->only_object};
    snapshot sources = {0};
    desc_error refusal;
    bool ok = choose_confinement(request->sandbox, &how.confined, error);
    if (ok && !snapshot_take(&sources, request->path, request->units,
                             request->sandbox != SANDBOX_OFF, &refusal)) {
        reject(result, &refusal);
    }
    ok = ok && (result->reason || find_compilers(&how, &sources, result, error)) &&
         (result->reason || build_plugin(&how, &sources, result, error));
    snapshot_free(&sources);
    return ok;
}

bool compile_entrant(const compile_request *request, compiled *result, desc_error *error) {
    *result = (compiled){0};
    const language *written_in = request->units ? language_of(request->units->items[0])
                                 : path_is_folder(request->path) ? NULL
                                                                 : language_of(request->path);
    desc_error refusal;
    bool ok = written_in && written_in->pack
                  ? written_in->pack(request, result, &refusal) || reject(result, &refusal)
                  : compile_sources(request, result, error);
    result->messages = result->messages ? result->messages : string_copy("");
    return ok;
}

void compiled_free(compiled *result) {
    source_set_free(&result->sources);
    string_list_free(&result->environment);
    free(result->plugin.data);
    free(result->messages);
    free(result->for_author);
    free(result->reason);
    *result = (compiled){0};
}
