/* Between the arena and a host plugin, which plays entrants that are not compiled. Not installed.
 *
 * A host exports `desc_interpreter`. Given an entrant's sources it makes an ordinary desc_strategy,
 * through which the match is then played. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

#include <desc/strategy.h>

/* An entrant's sources, as they are played and as databases keep them, are a series of strings that
 * each end in NUL:
 *
 *     DESC_SOURCES_MAGIC
 *     a library for `start` to import, or ""
 *     options, as words: "shares-folder" if the files beside it may be anybody's, "no-planner"
 *         if it may not call the planner, "profile"
 *     the folder in which a debugger finds the files, or ""
 *     for each module, the main one first: its name, its text, and why it is withheld or ""
 *     for each data file: a slash and its name, its size, and why it is withheld or ""
 *
 * The bytes of the data files follow, in that order. With any, "data=N" among the options gives
 * their sum.
 */
#define DESC_SOURCES_MAGIC "desc python sources 1"

typedef enum desc_fault {
    DESC_FAULT_EXCEPTION,
    DESC_FAULT_MEMORY,
    DESC_FAULT_NO_MODULE, /* which another machine may have */
    DESC_FAULT_NO_MOVE,
    DESC_FAULT_NEAR_MISS, /* a name that seems mistyped; a warning, after which loading goes on */
} desc_fault;

/* What a `move` returns after it has reported a fault. */
enum { DESC_NO_MOVE = -2 };

typedef enum desc_surroundings {
    DESC_ORDINARY,
    DESC_INTERACTIVE,      /* a person is at the standard input, to use the debugger */
    DESC_NO_FILES_IN_PLAY, /* not even a library can be opened once `load` has returned */
} desc_surroundings;

/* A match is killed at its limit, with no chance to speak. So just before, it is sent this signal,
 * on which the host writes its stack, as Python's faulthandler does, to this descriptor. That is no
 * open file: the worker's `write` takes the text. */
enum { DESC_STACK_SIGNAL = SIGUSR2, DESC_STACK_FD = 1 << 30 };

typedef struct desc_program {
    const char *sources;
    size_t size;
    uint64_t seed;
    desc_surroundings surroundings;
    bool only_described; /* it will not play, so there is time to look for near misses */
    /* But for a near miss, called at most once by `load` and by each of the strategy's callbacks,
     * which then returns. */
    void (*report)(void *context, desc_fault kind, const char *text);
    void *context;
} desc_program;

typedef struct desc_host {
    /* Starts the interpreter, which may then be forked. NULL, or a static text on why it failed. */
    const char *(*start)(const char *library);
    /* Runs the entrant's top level, once in a process. NULL after reporting a fault. */
    const desc_strategy *(*load)(const desc_program *program);
} desc_host;

__attribute__((visibility("default"))) extern const desc_host desc_interpreter;
