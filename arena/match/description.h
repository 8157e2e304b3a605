#ifndef ARENA_MATCH_DESCRIPTION_H
#define ARENA_MATCH_DESCRIPTION_H

#include "arena/match/protocol/sheet.h"

/* Vets what a plugin's process wrote about it, which may be any bytes, and ends its strings.
 * Returns NULL if it is sound, or else the flaw, for the caller to free. */
char *description_check(plugin_description *description);

#endif
