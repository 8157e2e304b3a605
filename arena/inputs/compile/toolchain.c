#include "arena/inputs/compile/toolchain.h"

#include <glob.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

#include "arena/base/clock.h"
#include "arena/base/path.h"

const job_limits compiler_limits = {.cpu_seconds = 20,
                                    .wall_us = 60 * (int64_t)US_PER_SECOND,
                                    .memory_bytes = 2048 * DESC_MIB,
                                    .file_bytes = 64 * DESC_MIB};

#define SYSTEM_PATH "/usr/bin:/bin"

static char *runnable(const char *path) {
    if (access(path, X_OK) != 0 || path_is_folder(path)) {
        return NULL;
    }
    /* Not realpath: clang and ccache go by the name that they are called by. */
    char *here = getcwd(NULL, 0);
    char *absolute = path_join(here ? here : ".", path);
    free(here);
    return absolute;
}

char *program_find(const char *name) {
    if (strchr(name, '/')) {
        return runnable(name);
    }
    const char *search = getenv("PATH");
    char *found = NULL;
    for (const char *at = search ? search : SYSTEM_PATH; *at && !found; at += *at == ':') {
        int length = (int)strcspn(at, ":");
        char *path = string_format("%.*s/%s", length, at, name);
        found = runnable(path);
        free(path);
        at += length;
    }
    return found;
}

/* Never the prefix as a whole: people keep their own files in share/, src/ and the like. */
static void allow_prefix(toolchain *tools, const char *prefix) {
    static const char *const parts[] = {"bin", "include", "lib", "lib64", "libexec"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        string_list_add(&tools->readable, path_join(prefix, parts[i]));
    }
    /* A toolchain may have a folder named for its target, such as x86_64-conda-linux-gnu. */
    char *pattern = path_join(prefix, "*-linux-*");
    glob_t targets;
    if (glob(pattern, 0, NULL, &targets) == 0) {
        for (size_t i = 0; i < targets.gl_pathc; i++) {
            string_list_add(&tools->readable, string_copy(targets.gl_pathv[i]));
        }
        globfree(&targets);
    }
    free(pattern);
}

/* The program, the installation that it is part of, and its folder on the compiler's PATH. */
static void allow_program(toolchain *tools, const char *program, char **search) {
    string_list_add(&tools->readable, string_copy(program));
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
        string_list_add(&tools->readable, string_copy(paths[i]));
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
    /* Messages are read in English, __TIME__ is fixed, and ccache could not reach its own cache. */
    static const char *const settings[] = {"LC_ALL=C", "SOURCE_DATE_EPOCH=0", "CCACHE_DISABLE=1",
                                           ("TMPDIR=" JOB_FOLDER), ("PWD=" JOB_FOLDER)};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        string_list_add(&tools->environment, string_copy(settings[i]));
    }
    string_list_add(&tools->environment, string_format("PATH=%s" SYSTEM_PATH, search));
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

/* Quotes are understood, and a path with spaces needs none. */
static void split_command(const char *command, string_list *words) {
    wordexp_t parts;
    if (path_exists(command) || wordexp(command, &parts, WRDE_NOCMD) != 0) {
        string_list_add(words, string_copy(command));
        return;
    }
    for (size_t i = 0; i < parts.we_wordc; i++) {
        string_list_add(words, string_copy(parts.we_wordv[i]));
    }
    wordfree(&parts);
}

/* Any word may be a program, as in "ccache gcc -m64". */
static bool find_compiler(toolchain *tools, char **description, char **search, desc_error *error) {
    const char *command = getenv("CC");
    split_command(command && command[strspn(command, " \t")] ? command : "cc", &tools->command);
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
            return desc_fail(error,
                             "a .c entrant needs a C compiler, and '%s' was not found; install gcc "
                             "or clang, or name one in $CC",
                             *word);
        }
    }
    return tools->command.count > 0 || desc_fail(error, "$CC names no compiler");
}

static bool find_library(toolchain *tools, char **description, desc_error *error) {
    tools->include_folder = installed_path("include");
    tools->library = installed_path("lib/libdesc.a");
    char *headers = path_join(tools->include_folder, "desc");
    string_list parts = {0};
    string_list_add(&parts, string_copy(tools->library));
    bool ok = folder_find(headers, ".h", &parts, error);
    for (size_t i = 0; ok && i < parts.count; i++) {
        ok = describe_file(description, parts.items[i], error);
        string_list_add(&tools->readable, string_copy(parts.items[i]));
    }
    if (!ok) {
        desc_error_locate(error, "this installation of desc is incomplete", 0, 0);
    }
    string_list_free(&parts);
    free(headers);
    return ok;
}

static struct {
    toolchain tools;
    bool found;
    desc_error error;
} shared;

static void find_toolchain(void) {
    char *description = string_copy(""), *search = string_copy("");
    shared.found = find_compiler(&shared.tools, &description, &search, &shared.error) &&
                   find_library(&shared.tools, &description, &shared.error);
    allow_system(&shared.tools, &search);
    set_environment(&shared.tools, search);
    shared.tools.identity = digest_of_text(description);
    free(description);
    free(search);
}

const toolchain *toolchain_get(desc_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_toolchain);
    if (!shared.found) {
        *error = shared.error;
        return NULL;
    }
    return &shared.tools;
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
