/* The plugin's side of a match: loading it, and the game loop. This runs in the match process, or
 * under --debug in `desc` itself. */
#pragma once

#include "arena/match/protocol/sheet.h"

/* NULL, with the reason in the log, if it is no plugin or its descriptor is unsound. */
const desc_strategy *host_load(const char *path, match_log *log);

void host_describe(const desc_strategy *plugin, plugin_description *out);

/* Plays the match that the sheet's brief asks for, and logs it there. The match's CPU time counts
 * from when the process's clock read `cpu_start_us`. */
void host_play(const desc_strategy *plugin, match_sheet *sheet, int64_t cpu_start_us);
