/* The user's C compiler, and the library and headers that were installed with `desc`. */
#pragma once

#include "arena/inputs/compile/job.h"

extern const job_limits compiler_limits;

typedef struct toolchain {
    string_list command;     /* the words of $CC, with programs by their absolute paths */
    string_list environment; /* ends in NULL */
    string_list readable;    /* the files and folders that compiling needs */
    char *include_folder, *library;
    digest identity; /* of the contents of the compiler, the library and its headers */
} toolchain;

/* It is looked for once, and lasts as long as the program. NULL if a part is missing. */
const toolchain *toolchain_get(desc_error *error);

/* Runs the compiler on copies of `sources`, which may be NULL, under `compiler_limits`. */
bool toolchain_run(const toolchain *tools, const string_list *arguments, const snapshot *sources,
                   bool confined, job_result *result, desc_error *error);

/* The absolute path of a program, found as a shell would find it, or NULL. The caller frees it. */
char *program_find(const char *name);
