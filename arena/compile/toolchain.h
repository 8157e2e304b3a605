/* The user's compiler for a language, and the library and headers installed with `desc`.
 *
 * $CC and $CXX are split into words without a shell. ccache, in the variable or on PATH, is
 * passed over for the compiler behind it. A missing or broken C compiler stops the run.
 *
 * What gcc 12 only warns of stays a warning in later gcc and in clang. But clang has no flag for
 * nested functions, a variable-length array in a struct, a `const` variable as a constant, or a
 * function that is called before it is declared with another type. gcc's nested functions play
 * with gcc 14 or later, and with an older one before glibc 2.41. */
#pragma once

#include "arena/compile/job.h"
#include "arena/compile/language.h"
#include "arena/compile/snapshot.h"

extern const job_limits compiler_limits;

typedef struct toolchain {
    const language *language;
    string_list command;     /* the words of $CC or the like, with programs by absolute paths */
    string_list environment; /* ends in NULL */
    string_list readable;    /* the files and folders that compiling needs */
    char *include_folder, *library;
    digest identity; /* of the contents of the compiler, the library and its headers */
} toolchain;

/* It is looked for once, and lasts as long as the program. NULL if a part is missing. */
const toolchain *toolchain_get(const language *wanted, desc_error *error);

/* How the compilers that have been looked for name themselves, with "; " between them; if there are
 * none, the one that built desc and its strategies. The caller frees it. */
char *toolchain_describe_used(void);

/* Whether it is one of the files that compiling needs, such as a system header. */
bool toolchain_owns(const toolchain *tools, const char *path);

/* Adds those of the language's `flags_if_known` that the compiler takes, which is asked once. */
bool toolchain_add_known_flags(const toolchain *tools, string_list *flags, desc_error *error);

/* Runs the compiler on copies of `sources`, which may be NULL, under `compiler_limits`. */
bool toolchain_run(const toolchain *tools, const string_list *arguments, const snapshot *sources,
                   bool confined, job_result *result, desc_error *error);
