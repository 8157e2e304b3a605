#include "arena/compile/toolchain.h"

#include <glob.h>
#include <paths.h>
#include <pthread.h>
#include <string.h>

#include "arena/base/clock.h"
#include "arena/base/path.h"
#include "arena/compile/program.h"

const job_limits compiler_limits = {.cpu_seconds = 20,
                                    .wall_us = 60 * (int64_t)US_PER_SECOND,
                                    .memory_bytes = 2048 * DESC_MIB,
                                    .file_bytes = 64 * DESC_MIB};

/* Never the prefix as a whole: people keep their own files in share/, src/ and the like. */
static void allow_prefix(toolchain *tools, const char *prefix) {
    static const char *const parts[] = {"bin", "include", "lib", "lib64", "libexec"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        string_list_add_new(&tools->readable, path_join(prefix, parts[i]));
    }
    /* A toolchain may have a folder named for its target, such as x86_64-conda-linux-gnu. */
    char *pattern = path_join(prefix, "*-linux-*");
    glob_t targets;
    if (glob(pattern, 0, NULL, &targets) == 0) {
        for (size_t i = 0; i < targets.gl_pathc; i++) {
            string_list_add_new(&tools->readable, string_copy(targets.gl_pathv[i]));
        }
        globfree(&targets);
    }
    free(pattern);
}

/* The program, the installation that it is part of, and its folder on the compiler's PATH. */
static void allow_program(toolchain *tools, const char *program, char **search) {
    string_list_add_new(&tools->readable, string_copy(program));
    char *real = realpath(program, NULL);
    char *folder = path_folder(real ? real : program);
    if (strcmp(path_name(folder), "bin") == 0) {
        char *prefix = path_folder(folder);
        allow_prefix(tools, prefix);
        free(prefix);
    }
    string_append(search, "%.*s:", (int)(path_name(program) - program - 1), program);
    free(folder);
    free(real);
}

static void allow_system(toolchain *tools, char **search) {
    static const char *const paths[] = {"/usr/local/include", "/etc/ld.so.cache", "/etc/ld.so.conf",
                                        "/etc/ld.so.conf.d", "/etc/clang"};
    static const char *const helpers[] = {"as", "ld"};
    allow_prefix(tools, "/");
    allow_prefix(tools, "/usr");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        string_list_add_new(&tools->readable, string_copy(paths[i]));
    }
    for (size_t i = 0; i < COUNT_OF(helpers); i++) {
        char *program = program_find(helpers[i]);
        if (program) {
            allow_program(tools, program, search);
        }
        free(program);
    }
}

static void set_environment(toolchain *tools, const char *search) {
    /* Messages are read in English, and __TIME__ is fixed. A wrapper script may run ccache, which
     * could not reach its own cache and wants a home even so. */
    static const char *const settings[] = {
        "LC_ALL=C",           "SOURCE_DATE_EPOCH=0",  "CCACHE_DISABLE=1",
        ("HOME=" JOB_FOLDER), ("TMPDIR=" JOB_FOLDER), ("PWD=" JOB_FOLDER)};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        string_list_add(&tools->environment, string_copy(settings[i]));
    }
    string_list_add(&tools->environment, string_format("PATH=%s" _PATH_DEFPATH, search));
    string_list_add(&tools->environment, NULL);
}

static bool describe_file(char **description, const char *path, desc_error *error) {
    desc_bytes bytes;
    if (!desc_file_read(path, 1024 * DESC_MIB, &bytes, error)) {
        return false;
    }
    string_append(description, "%s %s\n", path_name(path), digest_of(bytes.data, bytes.size).hex);
    free(bytes.data);
    return true;
}

/* Any word may be a program, as in "nice gcc -m64". */
static bool find_compiler(toolchain *tools, char **description, char **search, desc_error *error) {
    const language *wanted = tools->language;
    const char *command = getenv(wanted->compiler_variable);
    bool is_set = command && command[strspn(command, " \t")];
    program_split_command(is_set ? command : wanted->default_compiler, &tools->command);
    for (size_t i = 0; i < tools->command.count; i++) {
        char **word = &tools->command.items[i];
        char *program = **word == '-' ? NULL : program_find(*word);
        if (program) {
            free(*word);
            *word = program;
            allow_program(tools, program, search);
            if (!describe_file(description, program, error)) {
                return false;
            }
        } else if (i > 0) {
            string_append(description, "%s\n", *word);
        } else {
            return desc_fail(
                error,
                "a %s entrant needs a %s compiler, and '%s' was not found; install %s, "
                "or name one in $%s",
                wanted->endings[0], wanted->name, *word, wanted->packages,
                wanted->compiler_variable);
        }
    }
    return tools->command.count > 0 ||
           desc_fail(error, "$%s names no compiler", wanted->compiler_variable);
}

static bool find_library(toolchain *tools, char **description, desc_error *error) {
    tools->include_folder = installed_path("include");
    tools->library = installed_path("lib/libdesc.a");
    char *headers = path_join(tools->include_folder, "desc");
    string_list parts = {0};
    string_list_add(&parts, string_copy(tools->library));
    bool ok = folder_find(headers, is_header_name, &parts, error);
    for (size_t i = 0; ok && i < parts.count; i++) {
        ok = describe_file(description, parts.items[i], error);
        string_list_add_new(&tools->readable, string_copy(parts.items[i]));
    }
    if (!ok) {
        desc_error_locate(error, "this installation of desc is incomplete", 0, 0);
    }
    string_list_free(&parts);
    free(headers);
    return ok;
}

static bool find_toolchain(toolchain *tools, desc_error *error) {
    char *description = string_copy(""), *search = string_copy("");
    bool found = find_compiler(tools, &description, &search, error) &&
                 find_library(tools, &description, error);
    allow_system(tools, &search);
    set_environment(tools, search);
    tools->identity = digest_of_text(description);
    free(description);
    free(search);
    return found;
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct known_toolchain {
    toolchain tools;
    bool found;
    desc_error error;
    size_t flags_tried;
    string_list flags;
    char *version; /* once it has been asked */
} known[LANGUAGE_COUNT];

const toolchain *toolchain_get(const language *wanted, desc_error *error) {
    struct known_toolchain *own = &known[wanted - languages];
    pthread_mutex_lock(&lock);
    if (!own->tools.language) {
        own->tools.language = wanted;
        own->found = find_toolchain(&own->tools, &own->error);
    }
    pthread_mutex_unlock(&lock);
    if (!own->found) {
        *error = own->error;
        return NULL;
    }
    return &own->tools;
}

static char *ask_version(const toolchain *tools) {
    char *words[] = {"--version"};
    job_result answer;
    bool ok =
        toolchain_run(tools, &(string_list){words, 1}, NULL, false, &answer, &(desc_error){0}) &&
        answer.ending == JOB_SUCCEEDED && answer.said.size > 0;
    char *line = ok ? bytes_copy(answer.said.data, answer.said.size)
                    : string_copy(path_name(tools->command.items[0]));
    line[strcspn(line, "\n")] = '\0';
    job_result_free(&answer);
    return line;
}

char *toolchain_describe_used(void) {
#ifdef __clang__
    static const char built_by[] = __VERSION__;
#else
    static const char built_by[] = "gcc " __VERSION__;
#endif
    char *all = NULL;
    pthread_mutex_lock(&lock);
    for (struct known_toolchain *own = known; own < known + LANGUAGE_COUNT; own++) {
        if (own->found) {
            own->version = own->version ? own->version : ask_version(&own->tools);
            string_append(&all, "%s%s", all ? "; " : "", own->version);
        }
    }
    pthread_mutex_unlock(&lock);
    return all ? all : string_copy(built_by);
}

bool toolchain_owns(const toolchain *tools, const char *path) {
    bool found = false;
    for (size_t i = 0; i < tools->readable.count; i++) {
        const char *part = tools->readable.items[i];
        found |= strcmp(part, path) == 0 || path_beneath(part, path);
    }
    return found;
}

static bool try_flag(struct known_toolchain *own, const char *flag, desc_error *error) {
    const char *words[] = {"-Werror", flag, "-E", "-x", own->tools.language->compiler_name, "-"};
    job_result answer;
    bool ok = toolchain_run(&own->tools, &(string_list){(char **)words, COUNT_OF(words)}, NULL,
                            false, &answer, error);
    if (ok && answer.ending == JOB_SUCCEEDED) {
        string_list_add(&own->flags, string_copy(flag));
    }
    own->flags_tried += ok;
    job_result_free(&answer);
    return ok;
}

bool toolchain_add_known_flags(const toolchain *tools, string_list *flags, desc_error *error) {
    struct known_toolchain *own = &known[tools->language - languages];
    const char *const *wanted = tools->language->flags_if_known;
    bool ok = true;
    pthread_mutex_lock(&lock);
    while (ok && wanted[own->flags_tried]) {
        ok = try_flag(own, wanted[own->flags_tried], error);
    }
    for (size_t i = 0; i < own->flags.count; i++) {
        string_list_add(flags, string_copy(own->flags.items[i]));
    }
    pthread_mutex_unlock(&lock);
    return ok;
}

bool toolchain_run(const toolchain *tools, const string_list *arguments, const snapshot *sources,
                   bool confined, job_result *result, desc_error *error) {
    size_t first = tools->command.count;
    char **words = allocate(first + arguments->count + 1, sizeof *words);
    memcpy(words, tools->command.items, first * sizeof *words);
    memcpy(words + first, arguments->items, arguments->count * sizeof *words);
    job work = {.words = words,
                .environment = tools->environment.items,
                .files = sources ? sources->files : NULL,
                .file_count = sources ? sources->file_count : 0,
                .readable = confined ? &tools->readable : NULL,
                .limits = compiler_limits};
    bool ok = job_run(&work, result, error);
    free(words);
    return ok;
}
