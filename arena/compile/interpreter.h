/* Asking Python about a source. The arena never parses or runs one itself: a question is put to a
 * confined worker as an entrant, whose description is the answer. Any thread may ask. */
#pragma once

#include "arena/base/memory.h"
#include "arena/match/protocol/limits.h"
#include "core/formats/file.h"

/* How the top level of a source comes by a `move`, from the least sure to the most. */
typedef enum move_binding {
    MOVE_ABSENT,
    MOVE_BY_STAR, /* it may come with `from module import *` */
    MOVE_BOUND,   /* it is imported by name, or assigned */
    MOVE_DEFINED, /* as a function of one argument; or it is named in a source that is broken */
} move_binding;

typedef struct outline {
    bool is_broken; /* it does not parse */
    move_binding move;
    bool is_driver;    /* a program that adds nothing to the strategy that it may import */
    bool alters;       /* its top level sets an attribute, as in bot.DEPTH = 3 */
    bool extends_path; /* it uses sys.path */
    /* Dotted names, of which the first parts are modules. A relative one starts with its dots, and
     * one that may be anything within a package ends in "*". */
    string_list imports;
} outline;

/* From the parser alone, and cached. If Python gives no answer, the source is taken to be a
 * strategy that may import anything; loading it will then tell what is wrong. */
outline interpreter_outline(const desc_bytes *source);
/* The same for a file. One that cannot be read has an empty outline. */
outline interpreter_outline_file(const char *path);
void outline_free(outline *found);

/* Runs the top level of a packed entrant. Returns its summary; or NULL, with `*why` set. The caller
 * frees both. */
char *interpreter_summarise(const desc_bytes *packed, char **why);

/* A digest of the host plugin, which is built for one version of Python; "" if there is none. */
const char *interpreter_identity(void);

/* Sets the confinement of the worker, which starts at the first question. */
void interpreter_confine(sandbox_mode mode);
/* Ends that worker, until the next question. */
void interpreter_dismiss(void);
