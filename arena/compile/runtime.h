/* The C++ runtime and libgcc that a match loads are the system's, which may be older than those of
 * the compiler.
 *
 * A plugin that needs newer ones is linked again with the compiler's own. */
#pragma once

#include "core/formats/file.h"

/* Whether the plugin needs a version of one of them that the system lacks. */
bool runtime_is_too_old(const desc_bytes *plugin);
