#include "arena/compile/recipe.h"

#include <string.h>

#include "arena/base/path.h"
#include "arena/compile/sanitizer.h"
#include "arena/compile/symbols.h"

/* Hidden, or an author's own `step` or `wait` would bind to the C library's. No fused multiply-add
 * and a signed `char`, so that a game is the same on every processor. */
#define COMMON_FLAGS "-Wall -fPIC -fvisibility=hidden -ffp-contract=off -fsigned-char"
/* valgrind 3.19 cannot read the DWARF 5 that clang writes. */
#define SYMBOL_FLAGS "-g -gdwarf-4 -fno-omit-frame-pointer"
#define LINK_FLAGS "-shared -Wl,-z,defs,--as-needed"

static const struct {
    const char *compiling, *linking;
} kind_flags[] = {
    [BUILD_PLAIN] = {"-O2", "-Wl,--strip-debug"},
    [BUILD_PROFILE] = {"-O2 " SYMBOL_FLAGS, ""},
    [BUILD_DEBUG] = {"-O0 " SYMBOL_FLAGS, ""},
    [BUILD_SANITIZED] = {"-O0 " SYMBOL_FLAGS, ""},
};

static void add_words(string_list *list, const char *words) {
    for (const char *at = words; *at; at += *at == ' ') {
        size_t length = strcspn(at, " ");
        string_list_add(list, bytes_copy(at, length));
        at += length;
    }
}

bool recipe_add_language(recipe *how, const language *used, desc_error *error) {
    const toolchain *tools = how->tools[used - languages] = toolchain_get(used, error);
    if (tools && (!how->linker || used > how->linker->language)) {
        how->linker = tools;
    }
    return tools != NULL;
}

const toolchain *recipe_tools_for(const recipe *how, const source_file *unit) {
    return how->tools[language_of(unit->name) - languages];
}

/* Of the compilers, flags and sources, but not of any path. */
static digest digest_without_names(const recipe *how, const snapshot *sources) {
    char *parts = string_format("%s " COMMON_FLAGS " %s", snapshot_digest(sources).hex,
                                kind_flags[how->kind].compiling);
    string_append(&parts, how->kind == BUILD_SANITIZED ? " sanitized" : " plain");
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        if (how->tools[i]) {
            string_append(&parts, " %s %s", how->tools[i]->identity.hex, languages[i].flags);
        }
    }
    digest identity = digest_of_text(parts);
    free(parts);
    return identity;
}

static bool reaches_outside(const snapshot *sources) {
    bool found = false;
    for (size_t i = 0; i < sources->file_count; i++) {
        found |= sources->files[i].is_outside;
    }
    return found;
}

static digest digest_with_names(const recipe *how, const snapshot *sources) {
    bool knows_folder = how->kind != BUILD_PLAIN || reaches_outside(sources);
    char *parts = string_format("%s %s", digest_without_names(how, sources).hex,
                                knows_folder ? sources->owned.folder : "");
    for (size_t i = 0; i < sources->file_count; i++) {
        const source_file *file = &sources->files[i];
        string_append(&parts, " %s %s", digest_of_text(file->name).hex, file->hash.hex);
    }
    digest whole = digest_of_text(parts);
    free(parts);
    return whole;
}

/* An assertion leaves the file's name whole in the plugin. Other uses of __FILE__, __BASE_FILE__ or
 * __builtin_FILE may be optimised into pieces, so those are looked for in the text. */
static bool may_tell_names(const snapshot *sources, const desc_bytes *plugin) {
    bool found = false;
    for (size_t i = 0; !found && i < sources->file_count; i++) {
        const source_file *file = &sources->files[i];
        found = strstr(file->text.data, "_FILE") || elf_loads_text(plugin, path_name(file->name));
    }
    return found;
}

digest recipe_identity(const recipe *how, const snapshot *sources, const desc_bytes *plugin) {
    return how->kind != BUILD_PLAIN || may_tell_names(sources, plugin)
               ? digest_with_names(how, sources)
               : digest_without_names(how, sources);
}

/* Messages hold the sources' names, and an unconfined compiler may have read what a confined one
 * must not. */
digest recipe_cache_key(const recipe *how, const snapshot *sources) {
    char *parts = string_format("%s %d %d %d", digest_with_names(how, sources).hex, how->confined,
                                how->only_object, how->own_runtime);
    digest key = digest_of_text(parts);
    free(parts);
    return key;
}

static bool add_flags(string_list *words, const recipe *how, const toolchain *tools,
                      const snapshot *sources, desc_error *error) {
    const char *folder = sources->owned.folder;
    add_words(words, COMMON_FLAGS);
    add_words(words, tools->language->flags);
    add_words(words, kind_flags[how->kind].compiling);
    string_list_add(words, how->kind == BUILD_PLAIN
                               ? string_copy("-ffile-prefix-map=" JOB_FOLDER "/=")
                               : string_format("-ffile-prefix-map=" JOB_FOLDER "=%s", folder));
    string_list_add(words, string_format("-I%s", tools->include_folder));
    string_list searched = snapshot_search_folders(sources);
    for (size_t i = 0; i < searched.count; i++) {
        /* <own.h> is found too, but never in place of a system header. */
        string_list_add(words, string_format("-iquote" JOB_FOLDER "/%s", searched.items[i]));
        string_list_add(words, string_format("-idirafter" JOB_FOLDER "/%s", searched.items[i]));
    }
    string_list_free(&searched);
    if (reaches_outside(sources)) {
        string_list_add(words, string_format("-iquote%s", folder));
    }
    string_list_add(words, string_format("-x%s", tools->language->compiler_name));
    return toolchain_add_known_flags(tools, words, error) &&
           (how->kind != BUILD_SANITIZED || sanitizer_flags(tools, words, error));
}

static void add_file(string_list *words, const source_file *file) {
    string_list_add(words, string_format(JOB_FOLDER "/%s", file->name));
}

bool recipe_run_on_unit(const recipe *how, const snapshot *sources, const source_file *unit,
                        const char *mode, job_result *result, desc_error *error) {
    const toolchain *tools = recipe_tools_for(how, unit);
    string_list words = {0};
    *result = (job_result){0};
    bool ok = add_flags(&words, how, tools, sources, error);
    add_words(&words, mode);
    add_file(&words, unit);
    ok = ok && toolchain_run(tools, &words, sources, how->confined, result, error);
    string_list_free(&words);
    return ok;
}

/* The files of `inputs` from `first_object` on are object files. */
static bool compile_and_link(const recipe *how, const snapshot *inputs, size_t first_object,
                             job_result *result, desc_error *error) {
    string_list words = {0};
    bool ok = add_flags(&words, how, how->linker, inputs, error);
    for (size_t i = 0; i < first_object; i++) {
        const source_file *file = &inputs->files[i];
        if (file->is_unit && recipe_tools_for(how, file) == how->linker) {
            add_file(&words, file);
        }
    }
    add_words(&words, "-xnone " LINK_FLAGS " -o " JOB_PRODUCT);
    add_words(&words, kind_flags[how->kind].linking);
    add_words(&words,
              how->own_runtime ? "-static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL" : "");
    for (size_t i = first_object; i < inputs->file_count; i++) {
        add_file(&words, &inputs->files[i]);
    }
    string_list_add(&words, string_copy(how->linker->library));
    add_words(&words, "-lm");
    ok = ok && toolchain_run(how->linker, &words, inputs, how->confined, result, error);
    string_list_free(&words);
    return ok;
}

/* One run does it all, unless languages are mixed: the other units are then compiled first. */
bool recipe_build(const recipe *how, const snapshot *sources, job_result *build,
                  desc_error *error) {
    if (how->only_object) {
        return recipe_run_on_unit(how, sources, sources->files, "-fno-lto -c -o " JOB_PRODUCT,
                                  build, error);
    }
    size_t count = sources->file_count;
    snapshot inputs = *sources;
    inputs.files = allocate(2 * count, sizeof *inputs.files);
    memcpy(inputs.files, sources->files, count * sizeof *inputs.files);
    char *said = string_copy("");
    bool ok = true, compiles = true;
    *build = (job_result){0};
    for (size_t i = 0; ok && compiles && i < count; i++) {
        const source_file *file = &sources->files[i];
        if (file->is_unit && recipe_tools_for(how, file) != how->linker) {
            ok = recipe_run_on_unit(how, sources, file, "-c -o " JOB_PRODUCT, build, error);
            compiles = build->product.data != NULL;
            inputs.files[inputs.file_count++] =
                (source_file){.name = string_format(".%zu.o", i), .text = build->product};
            string_append(&said, "%s", ok ? build->said.data : "");
            free(build->said.data);
            *build = (job_result){.ending = build->ending};
        }
    }
    ok = ok && (!compiles || compile_and_link(how, &inputs, count, build, error));
    string_append(&said, "%s", build->said.data ? build->said.data : "");
    free(build->said.data);
    build->said = (desc_bytes){said, strlen(said)};
    for (size_t i = count; i < inputs.file_count; i++) {
        free(inputs.files[i].name);
        free(inputs.files[i].text.data);
    }
    free(inputs.files);
    return ok;
}
