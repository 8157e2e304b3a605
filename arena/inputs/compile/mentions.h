/* Finding the files that C text may ask the compiler for, without running the compiler. */
#pragma once

#include "arena/base/memory.h"
#include "core/formats/file.h"

/* Adds the names after #include, #embed or .incbin, and any other string that looks like a header's
 * name, since a macro may carry it there. Comments are passed over, but conditions are not
 * evaluated, so the compiler may want fewer. False if it may want more, because a directive leaves
 * the name to a macro. */
bool mentions_find(const desc_bytes *text, string_list *names);
