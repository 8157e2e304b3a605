#include "arena/compile/sanitizer.h"

#include <string.h>
#include <sys/utsname.h>

#include "arena/base/path.h"
#include "arena/compile/program.h"

/* Asks the compiler where one of its files is. `*path` is left alone if it has no such file. */
static bool ask_for(const toolchain *tools, const char *option, const char *name, char **path,
                    desc_error *error) {
    char *question = string_format("%s=%s", option, name);
    job_result answer;
    bool ok = toolchain_run(tools, &(string_list){&question, 1}, NULL, false, &answer, error);
    answer.said.data[strcspn(answer.said.data, "\n")] = '\0';
    if (ok && answer.said.data[0] == '/' && path_exists(answer.said.data)) {
        *path = string_copy(answer.said.data);
    }
    job_result_free(&answer);
    free(question);
    return ok;
}

/* clang's names come first, because clang also finds gcc's runtime, which does not suit it. */
static char *find_runtime(const toolchain *tools, desc_error *error) {
    struct utsname system;
    uname(&system);
    char *for_machine = string_format("libclang_rt.asan-%s.so", system.machine);
    const char *const names[] = {for_machine, "libclang_rt.asan.so", "libasan.so"};
    char *runtime = NULL;
    bool ok = true;
    for (size_t i = 0; ok && !runtime && i < COUNT_OF(names); i++) {
        ok = ask_for(tools, "-print-file-name", names[i], &runtime, error);
    }
    if (ok && !runtime) {
        desc_error_set(error,
                       "%s has no AddressSanitizer runtime; install it (libasan for gcc, "
                       "libclang-rt-dev for clang), or name another compiler in $%s",
                       tools->command.items[0], tools->language->compiler_variable);
    }
    free(for_machine);
    return runtime;
}

static bool is_clangs(const char *runtime) {
    return strstr(path_name(runtime), "clang") != NULL;
}

bool sanitizer_flags(const toolchain *tools, string_list *flags, desc_error *error) {
    char *runtime = find_runtime(tools, error);
    if (!runtime) {
        return false;
    }
    string_list_add(flags, string_copy("-fsanitize=address,undefined"));
    string_list_add(flags, string_copy("-fno-sanitize-recover=all"));
    if (is_clangs(runtime)) {
        string_list_add(flags, string_copy("-shared-libsan"));
    }
    free(runtime);
    return true;
}

/* gcc's runtime turns addresses into lines by itself; clang's runs a program for it. */
static bool add_symbolizer(const toolchain *tools, string_list *environment, desc_error *error) {
    char *program = NULL;
    if (!ask_for(tools, "-print-prog-name", "llvm-symbolizer", &program, error)) {
        return false;
    }
    program = program ? program : program_find("llvm-symbolizer");
    program = program ? program : program_find("addr2line");
    if (program) {
        string_list_add(environment, string_format("ASAN_SYMBOLIZER_PATH=%s", program));
    }
    free(program);
    return true;
}

bool sanitizer_environment(const toolchain *tools, string_list *environment, desc_error *error) {
    char *runtime = find_runtime(tools, error);
    bool ok = runtime && (!is_clangs(runtime) || add_symbolizer(tools, environment, error));
    if (ok) {
        /* A report ends in SIGABRT, like any crash; a failed assert gets a report too. A match's
         * memory goes with its process, so a leak does no harm. */
        string_list_add(environment, string_format("LD_PRELOAD=%s %s", runtime,
                                                   tools->language->sanitizer_preload));
        string_list_add(environment, string_copy("ASAN_OPTIONS=abort_on_error=1:handle_abort=1:"
                                                 "handle_sigill=1:detect_leaks=0:print_legend=0"));
        string_list_add(environment,
                        string_copy("UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1:"
                                    "strip_path_prefix=" JOB_FOLDER "/"));
        string_list_add(environment, NULL);
    }
    free(runtime);
    return ok;
}
