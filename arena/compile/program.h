/* Finding a compiler and its helpers. */
#pragma once

#include "arena/base/memory.h"

/* The absolute path of a program, found as a shell would find it, or NULL. A link to ccache stands
 * for the program that ccache would run. The caller frees it. */
char *program_find(const char *name);

/* Adds the words of a command such as $CC, without ccache. Quotes are understood, and a path with
 * spaces needs none. */
void program_split_command(const char *command, string_list *words);
