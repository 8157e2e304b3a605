/* What gcc and clang need in order to sanitize a plugin whose host is not sanitized. */
#pragma once

#include "arena/compile/toolchain.h"

/* Adds the compiler's flags. False if its sanitizer runtime is not installed. */
bool sanitizer_flags(const toolchain *tools, string_list *flags, desc_error *error);

/* As in `compiled`, for a plugin that this compiler linked. */
bool sanitizer_environment(const toolchain *tools, string_list *environment, desc_error *error);
