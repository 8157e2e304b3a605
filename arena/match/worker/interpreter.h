/* Entrants that a host plugin plays; see <desc-private/interpreter.h>. A process has one host. */
#pragma once

#include <desc-private/interpreter.h>

#include "arena/match/protocol/sheet.h"
#include "arena/match/protocol/worker_kind.h"

/* Loads the host, which is the arena's own code, and starts its interpreter, unless that has been
 * done. A failure is told to each entrant that is loaded. */
void interpreter_start(const char *host_path, worker_kind kind);

/* As host_load. Runs the entrant's top level, and has its faults written in the sheet's log. */
const desc_strategy *interpreter_load(const char *sources, size_t size, desc_surroundings where,
                                      match_sheet *sheet);
