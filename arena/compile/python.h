/* A Python submission is not compiled. Its sources are packed, for the host plugin to import from
 * memory; <desc-private/interpreter.h> has the format. */
#pragma once

#include "arena/compile/request.h"

/* Sets the plugin, its identity and its sources. False is a rejection. */
bool python_pack(const compile_request *request, compiled *result, desc_error *error);
