/* Playing a match, and asking a plugin about itself. Whatever the plugin does is a result; these
 * fail only when the arena does, or when it is interrupted. */
#pragma once

#include "arena/match/order.h"
#include "arena/match/rejection.h"
#include "arena/match/result.h"
#include "arena/match/worker_link.h"

bool match_play(worker_link *link, const match_order *order, match_result *result,
                desc_error *error);

/* Loads the plugin in a confined process. Sets either a sound `description`, or `rejected`. */
bool match_describe(worker_link *link, const plugin_image *plugin, const match_limits *limits,
                    plugin_description *description, rejection *rejected, desc_error *error);
