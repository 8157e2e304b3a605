/* How a submission's units become a plugin: the compilers, their flags, and the runs of them. */
#pragma once

#include "arena/compile/request.h"
#include "arena/compile/toolchain.h"

typedef struct recipe {
    build_kind kind;
    bool confined;
    bool only_object;                       /* the first file is compiled, and nothing is linked */
    bool own_runtime;                       /* the compiler's libraries are linked in */
    const toolchain *tools[LANGUAGE_COUNT]; /* for the languages that are used */
    const toolchain *linker;
} recipe;

/* Finds the compiler for one more language. */
bool recipe_add_language(recipe *how, const language *used, desc_error *error);

const toolchain *recipe_tools_for(const recipe *how, const source_file *unit);

/* Of the compilers, flags and sources. The files' names count only if `plugin`, which was built
 * from them, could tell them: entrants with one identity share their results. */
digest recipe_identity(const recipe *how, const snapshot *sources, const desc_bytes *plugin);

/* Of all that the compilers' products and messages depend on. */
digest recipe_cache_key(const recipe *how, const snapshot *sources);

/* Runs its language's compiler on one unit. `mode` holds flags such as -c. */
bool recipe_run_on_unit(const recipe *how, const snapshot *sources, const source_file *unit,
                        const char *mode, job_result *result, desc_error *error);

/* The result holds all that the compilers said. Free it in either case. */
bool recipe_build(const recipe *how, const snapshot *sources, job_result *build, desc_error *error);
