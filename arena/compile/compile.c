#include "arena/compile/compile.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/base/safe_text.h"
#include "arena/compile/cache.h"
#include "arena/compile/diagnosis.h"
#include "arena/compile/includes.h"
#include "arena/compile/python.h"
#include "arena/compile/runtime.h"
#include "arena/compile/sanitizer.h"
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
    result->rejection = safe_line(why->message);
    result->identity = digest_of_text(result->rejection);
    return true;
}

/* So that a broken compiler is not held against the submissions. `*defect` is left alone if none is
 * found. */
static bool check_compiler(recipe how, const toolchain *tools, desc_error *defect,
                           desc_error *error) {
    char text[] =
        "#include <stdio.h>\n#include <desc/strategy.h>\nconst desc_strategy desc_plugin = {0};\n";
    const language *tried = tools->language;
    source_file file = {
        string_format("trial%s", tried->endings[0]), {text, strlen(text)}, .is_unit = true};
    snapshot trial = {.owned.folder = "/", .shown_folder = "", .files = &file, .file_count = 1};
    job_result build;
    how.linker = tools;
    bool ok = recipe_build(&how, &trial, &build, error);
    if (ok && !build.product.data) {
        char *why = diagnosis_rejection(&build, &trial);
        desc_error_set(defect, "%s cannot build even an empty strategy (%s); check $%s%s",
                       tools->command.items[0], why, tried->compiler_variable,
                       how.confined ? ", or try limits.sandbox=off" : "");
        free(why);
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
    for (size_t i = 0; ok && !result->rejection && i < LANGUAGE_COUNT; i++) {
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
    if (cache_load(&key, build)) {
        return true;
    }
    bool ok = recipe_build(how, sources, build, error);
    if (ok && (build->product.data || diagnosis_blames_source(build))) {
        cache_store(&key, build);
    }
    return ok;
}

static bool build_for_system(const recipe *how, const snapshot *sources, job_result *build,
                             desc_error *error) {
    bool ok = build_or_reuse(how, sources, build, error);
    if (ok && runtime_is_too_old(&build->product)) {
        recipe carrying = *how;
        carrying.own_runtime = true;
        job_result_free(build);
        ok = build_or_reuse(&carrying, sources, build, error);
    }
    return ok;
}

/* Takes over the build's product. */
static bool conclude(const recipe *how, const snapshot *sources, job_result *build,
                     compiled *result, desc_error *error) {
    result->identity = recipe_identity(how, sources, &build->product);
    for (size_t i = 0; i < sources->file_count; i++) {
        if (!sources->files[i].is_stub) {
            source_set_add(&result->sources, sources->files[i].name, &sources->files[i].text);
        }
    }
    if (!build->product.data && !diagnosis_blames_source(build) &&
        (!diagnosis_check_shell_limits(build, error) || !check_compilers(how, result, error))) {
        return false;
    }
    if (!result->rejection) {
        result->messages = diagnosis_messages(build, sources);
        result->for_author = diagnosis_for_author(build, sources, how->confined);
        result->rejection = build->product.data ? NULL : diagnosis_rejection(build, sources);
        result->lacks_header = diagnosis_lacks_header(build);
        result->plugin = build->product;
        build->product.data = NULL;
    }
    return result->rejection || how->kind != BUILD_SANITIZED ||
           sanitizer_environment(how->linker, &result->environment, error);
}

static bool build_plugin(const recipe *how, snapshot *sources, compiled *result,
                         desc_error *error) {
    includes_halt halt;
    job_result *build = &halt.failed_run;
    bool ok = includes_gather(how, sources, &halt, error);
    if (ok && *halt.rejection.message) {
        reject(result, &halt.rejection);
    } else if (ok) {
        ok = (build->said.data || build_for_system(how, sources, build, error)) &&
             conclude(how, sources, build, result, error);
    }
    job_result_free(build);
    return ok;
}

/* Whether the code of a unit that does not compile has this identifier, outside comments and
 * strings. The preprocessor is told to forbid it, and says if it meets it. */
static bool has_identifier(const recipe *how, snapshot *sources, const char *word, bool *found,
                           desc_error *error) {
    char *name = string_format(".%s.h", word);
    char *text = string_format("#include <desc/strategy.h>\n#pragma GCC poison %s\n", word);
    char *mode = string_format("-w -M -MG -include " JOB_FOLDER "/%s", name);
    snapshot_add_stub(sources, name, text);
    digest key = digest_of_text(recipe_cache_key(how, sources).hex);
    job_result answer = {0};
    bool is_cached = cache_load(&key, &answer);
    bool ok = is_cached || recipe_run_on_unit(how, sources, sources->files, mode, &answer, error);
    bool is_cut_short = answer.ending == JOB_KILLED || answer.ending == JOB_TIMED_OUT;
    if (ok && !is_cached && !is_cut_short) {
        cache_store(&key, &answer);
    }
    *found = ok && (is_cut_short || strstr(answer.said.data, "poisoned"));
    job_result_free(&answer);
    free(mode);
    free(text);
    free(name);
    return ok;
}

static bool compile_sources(const compile_request *request, compiled *result, desc_error *error) {
    recipe how = {.kind = request->kind, .only_object = request->only_survey};
    snapshot sources = {0};
    desc_error why;
    bool ok = choose_confinement(request->sandbox, &how.confined, error);
    if (ok && !snapshot_take(&sources, request, &why)) {
        reject(result, &why);
    }
    ok = ok && (result->rejection || find_compilers(&how, &sources, result, error)) &&
         (result->rejection || build_plugin(&how, &sources, result, error));
    if (ok && how.only_object && result->rejection && result->sources.count > 0) {
        ok = has_identifier(&how, &sources, "desc_plugin", &result->is_strategy, error) &&
             has_identifier(&how, &sources, "main", &result->is_program, error);
    }
    snapshot_free(&sources);
    return ok;
}

bool compile_submission(const compile_request *request, compiled *result, desc_error *error) {
    *result = (compiled){0};
    const language *written_in = request->units ? language_of(request->units->items[0])
                                 : path_is_folder(request->path) ? NULL
                                                                 : language_of(request->path);
    desc_error why;
    bool ok = written_in == &languages[LANGUAGE_PYTHON]
                  ? python_pack(request, result, &why) || reject(result, &why)
                  : compile_sources(request, result, error);
    /* What could not even be read may be anything. */
    result->is_strategy |= result->rejection && result->sources.count == 0;
    result->messages = result->messages ? result->messages : string_copy("");
    return ok;
}

void compiled_free(compiled *result) {
    source_set_free(&result->sources);
    string_list_free(&result->environment);
    free(result->plugin.data);
    free(result->messages);
    free(result->for_author);
    free(result->rejection);
    *result = (compiled){0};
}
