/* What can be told from the lines of a Python file. The arena never runs or parses one: that is
 * left to a confined process. */
#pragma once

#include "arena/base/memory.h"

/* Whether a line that is not indented assigns or imports the name `move`, or defines it as a
 * function that can be called with one argument. */
bool python_is_strategy(const char *path);

/* Adds the words that may name a module which the text imports, each once. There may be more than
 * it does import, but none that it computes. */
void python_find_imports(const char *text, string_list *names);

/* The same for a file. */
void python_read_imports(const char *path, string_list *names);
