/* A plugin in memory. */
#pragma once

#include "arena/base/digest.h"
#include "arena/match/protocol/worker_kind.h"
#include "core/formats/file.h"

/* Read once: this copy is hashed, played and stored. */
typedef struct plugin_image {
    desc_bytes bytes; /* the shared object, or a Python entrant's sources */
    digest identity;  /* of those bytes, or of all that went into a compiled entrant */
} plugin_image;

static inline worker_kind plugin_worker_kind(const desc_bytes *plugin) {
    return worker_kind_for(plugin->data, plugin->size);
}

/* gcc's nested functions do. From glibc 2.41 dlopen refuses such a library, so the request is taken
 * out of the copy below, and the match process grants it instead. */
bool plugin_needs_executable_stack(const desc_bytes *plugin);

/* A descriptor for a copy of a plugin that can be loaded but never changed, and that no path leads
 * to, so nothing is left behind however the arena ends. -1 on failure. */
int plugin_file_create(const desc_bytes *plugin, desc_error *error);
