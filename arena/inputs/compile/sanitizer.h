/* What gcc and clang need in order to sanitize a plugin whose host is not sanitized. */
#ifndef ARENA_INPUTS_COMPILE_SANITIZER_H
#define ARENA_INPUTS_COMPILE_SANITIZER_H

#include "arena/inputs/compile/toolchain.h"

/* Adds the compiler's flags. False if its sanitizer runtime is not installed. */
bool sanitizer_flags(const toolchain *tools, string_list *flags, desc_error *error);

#endif
