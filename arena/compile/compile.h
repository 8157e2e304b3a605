/* Turning a submission's sources into a plugin. */
#pragma once

#include "arena/compile/request.h"

/* Uses a cached build when there is one. A submission that does not compile is a result; false
 * means that the arena failed, as when there is no C compiler. May be called from several threads
 * at once. Free `result` in either case. */
bool compile_submission(const compile_request *request, compiled *result, desc_error *error);
void compiled_free(compiled *result);
