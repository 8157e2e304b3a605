#ifndef ARENA_MATCH_PLUGIN_FILE_H
#define ARENA_MATCH_PLUGIN_FILE_H

#include "core/formats/file.h"

/* A descriptor for a copy of a plugin that can be loaded but never changed, and that no path leads
 * to, so nothing is left behind however the arena ends. -1 on failure. */
int plugin_file_create(const desc_bytes *plugin, desc_error *error);

#endif
