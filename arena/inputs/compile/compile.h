/* Turning an entrant's sources into a plugin. */
#pragma once

#include "arena/base/memory.h"
#include "arena/inputs/source_set.h"
#include "arena/match/protocol/limits.h"

typedef enum build_kind {
    BUILD_PLAIN,
    BUILD_PROFILE,   /* with symbols, and so that a debugger finds the source */
    BUILD_DEBUG,     /* the same, unoptimised */
    BUILD_SANITIZED, /* the same again, with AddressSanitizer and UBSan */
} build_kind;

/* Whether `desc` itself loads the plugin, with no confinement, for a debugger or profiler to see.
 */
static inline bool build_is_in_process(build_kind kind) {
    return kind == BUILD_PROFILE || kind == BUILD_DEBUG;
}

typedef struct compile_request {
    const char *path; /* a source file, or a folder whose sources make one plugin */
    /* For a folder, the sources to build, or the main file of a script; NULL for every unit. */
    const string_list *units;
    build_kind kind;
    sandbox_mode sandbox;
    bool forbid_planner; /* has the host refuse the planner to a Python entrant */
    bool only_object;    /* of one unit, to read its symbols; it takes the place of the plugin */
} compile_request;

typedef struct compiled {
    desc_bytes plugin;  /* the shared object; `data` is NULL if the entrant does not compile */
    digest identity;    /* of source, headers, flags, libdesc and compiler, but not of any path */
    char *messages;     /* what the compiler said, safe to print; may be "" */
    char *for_author;   /* the same, as diagnosis_for_author gives it; may be NULL */
    char *reason;       /* one line on why it does not compile, or NULL */
    source_set sources; /* all of the entrant's own files that went into it */
    /* If it is sanitized, what a plain program needs in order to load it and to have a crash name
     * its source line. It ends in NULL. */
    string_list environment;
} compiled;

/* Uses a cached build when there is one. An entrant that does not compile is a result; false means
 * that the arena failed, as when there is no C compiler. May be called from several threads at
 * once. Free `result` in either case. */
bool compile_entrant(const compile_request *request, compiled *result, desc_error *error);
void compiled_free(compiled *result);
