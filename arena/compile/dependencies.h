/* Reading the compiler's list of the files that a unit depends on, and what it leaves out. */
#pragma once

#include "arena/base/memory.h"

/* For -MT. */
#define DEPENDENCY_TARGET "desc-dependencies"

/* Adds the paths in the make rule that -M printed after any errors. False if there is no rule. */
bool dependencies_parse(const char *said, string_list *paths);

/* Adds the names after .incbin, #embed and __has_include, of which -M -MG need not tell. */
void dependencies_unlisted(const char *source, string_list *names);
