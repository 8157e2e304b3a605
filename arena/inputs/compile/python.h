/* A Python entrant is not compiled. Its sources are packed, for the host plugin to import from
 * memory; <desc-private/interpreter.h> has the format. */
#pragma once

#include "arena/inputs/compile/compile.h"

/* Sets the plugin, its identity and its sources. A failure is the entrant's. */
bool python_pack(const compile_request *request, compiled *result, desc_error *error);
