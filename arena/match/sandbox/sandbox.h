/* The confinement of matches: prepared once in the arena, and handed to every worker. */
#pragma once

#include "arena/base/memory.h"
#include "arena/match/protocol/limits.h"
#include "arena/match/protocol/messages.h"

typedef struct sandbox {
    worker_setup setup;
    int landlock_rules;      /* a descriptor, if setup.landlock */
    string_list environment; /* empty, but for the sanitizers */
} sandbox;

/* Where the kernel lacks a part, SANDBOX_AUTO warns and SANDBOX_REQUIRED fails. Resource limits
 * hold in every mode. */
bool sandbox_prepare(sandbox *box, sandbox_mode mode, desc_error *error);

/* Safe on a zeroed sandbox, and after a failure. */
void sandbox_free(sandbox *box);
