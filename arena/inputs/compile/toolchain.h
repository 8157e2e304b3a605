/* The user's compiler for a language, and the library and headers installed with `desc`. */
#pragma once

#include "arena/inputs/compile/job.h"
#include "arena/inputs/compile/language.h"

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
const toolchain *toolchain_get(const language *compiled, desc_error *error);

/* Whether it is one of the files that compiling needs, such as a system header. */
bool toolchain_owns(const toolchain *tools, const char *path);

/* Adds those of the language's `flags_if_known` that the compiler takes, which is asked once. */
bool toolchain_add_known_flags(const toolchain *tools, string_list *flags, desc_error *error);

/* Runs the compiler on copies of `sources`, which may be NULL, under `compiler_limits`. */
bool toolchain_run(const toolchain *tools, const string_list *arguments, const snapshot *sources,
                   bool confined, job_result *result, desc_error *error);
