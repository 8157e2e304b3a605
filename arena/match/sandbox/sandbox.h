/* The confinement of matches: prepared once in the arena, and handed to every worker.
 *
 * No trusted process loads a plugin, not even to read its summary, except under --debug. A
 * Python entrant may also list the library folders, and ask for its user id and the system's
 * name, as imports need. Without Landlock no file can be read after loading, so the libraries
 * that its import statements name are imported first. */
#pragma once

#include "arena/base/memory.h"
#include "arena/match/protocol/limits.h"
#include "arena/match/protocol/messages.h"

typedef struct confinement_rules {
    worker_setup setup;
    int landlock; /* a descriptor, if setup.landlock */
} confinement_rules;

typedef struct sandbox {
    confinement_rules native;
    confinement_rules interpreted; /* the same, but that it can list the folders that it can read */
    bool sanitized;
    string_list environment; /* empty, but for the sanitizers */
} sandbox;

/* Where the kernel lacks a part, SANDBOX_AUTO warns and SANDBOX_REQUIRED fails. Resource limits
 * hold in every mode. */
bool sandbox_prepare(sandbox *box, sandbox_mode mode, desc_error *error);

static inline const confinement_rules *sandbox_rules_for(const sandbox *box, worker_kind kind) {
    return kind == WORKER_NATIVE ? &box->native : &box->interpreted;
}

/* Safe on a zeroed sandbox, and after a failure. */
void sandbox_free(sandbox *box);
