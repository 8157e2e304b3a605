/* What is asked of a build, and what comes of it. */
#pragma once

#include "arena/base/memory.h"
#include "arena/compile/source_set.h"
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
    const char *provided;              /* a folder whose headers and modules it may use, or NULL */
    const string_list *provided_units; /* to link in from there, or NULL */
    /* The submission's other folders, whose data a script may read too, or NULL. */
    const string_list *other_folders;
    build_kind kind;
    sandbox_mode sandbox;
    bool forbid_planner; /* has the host refuse the planner to a Python submission */
    /* To find out what one source is. A unit's object file then takes the place of the plugin, and
     * a script has none. */
    bool only_survey;
} compile_request;

typedef struct compiled {
    desc_bytes plugin;  /* the shared object; `data` is NULL if the submission does not compile */
    source_set sources; /* all of the submission's own files that went into it */
    char *messages;     /* what the compiler said, safe to print; may be "" */
    char *for_author;   /* the same, as diagnosis_for_author gives it; may be NULL */
    char *rejection;    /* one line on why it does not compile, or NULL */
    bool lacks_header;  /* that is why */
    digest identity;    /* of source, headers, flags, libdesc and compiler; see recipe_identity */
    /* From a survey, unless there is an object file to tell. A source that is broken is a strategy
     * if it may be meant as one. */
    bool is_strategy;
    bool is_program; /* it is also run by itself */
    bool borrows;    /* a script whose `move`, if it has one, is not defined in it */
    bool alters;     /* a script that may change a module which it imports */
    /* If it is sanitized, what a plain program needs in order to load it and to have a crash name
     * its source line. It ends in NULL. */
    string_list environment;
} compiled;
