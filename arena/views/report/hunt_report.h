/* What `desc hunt` prints. */
#pragma once

#include "arena/contest/hunt/hunt.h"
#include "arena/views/text/table.h"

/* What the suggested commands are made of. */
typedef struct hunt_words {
    const char *strategy, *rival; /* as they were typed */
    const char *flags;            /* those that bear on a match, quoted, each after a space */
} hunt_words;

void hunt_print(const contest *games, const hunt_plan *plan, const hunt_result *result,
                const hunt_words *typed, output_format format);
