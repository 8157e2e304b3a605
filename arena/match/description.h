#pragma once

#include "arena/match/protocol/sheet.h"
#include "arena/match/rejection.h"

/* Vets what a plugin's process wrote about it, which may be any bytes, and ends its strings. */
rejection description_check(plugin_description *description);

/* For a plugin that the loader refused, as its log tells. */
rejection description_rejection(const match_log *log);
