/* `desc play --debug` or `--profile`: the one case in which `desc` itself loads a plugin, so that a
 * debugger or profiler sees it. Nothing is confined and no limit is enforced; a crash is this
 * process's. What the plugin prints goes to standard error. */
#pragma once

#include "arena/match/order.h"
#include "arena/match/rejection.h"
#include "arena/match/result.h"

/* As match_describe, and the plugin stays loaded for good. */
bool debug_load(const desc_bytes *plugin, const desc_strategy **loaded,
                plugin_description *description, rejection *rejected, desc_error *error);

/* `loaded` is NULL for a Python entrant. That is loaded here, since its top level may draw on the
 * match's seed, so a process can play it only once. */
void debug_play(const desc_strategy *loaded, const match_order *order, match_result *result);

/* Runs the top level of a Python entrant that did not load, so that pdb opens on the exception. */
void debug_load_again(const desc_bytes *sources);
