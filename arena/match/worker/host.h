/* The plugin's side of a match: loading it, and the game loop. This runs in the match process, or
 * under --debug in `desc` itself. */
#pragma once

#include "arena/match/protocol/sheet.h"

#define NO_EXECUTABLE_STACK                                                                        \
    "needs an executable stack, which this system refuses: move each nested function out of the "  \
    "function that holds it, and link assembly code with -z noexecstack"

/* NULL, with the rejection in the log, if it is no plugin or its descriptor is unsound. */
const desc_strategy *host_load(const char *path, match_log *log);

/* The same for a descriptor that a host plugin made. */
const desc_strategy *host_accept(const desc_strategy *plugin, match_log *log);

void host_describe(const desc_strategy *plugin, plugin_description *out);

/* The CPU time that this process has used, to the microsecond. */
int64_t host_cpu_us(void);

/* Plays the match that the sheet's brief asks for, and logs it there. The match's CPU time counts
 * from when host_cpu_us was `cpu_start_us`. */
void host_play(const desc_strategy *plugin, match_sheet *sheet, int64_t cpu_start_us);

/* Has `callback` called once, when the present move has been logged, with the number of moves that
 * were made before it. Safe in a signal handler. */
void host_call_after_move(void (*callback)(int64_t step));
