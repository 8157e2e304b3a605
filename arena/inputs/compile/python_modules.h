/* Which files make up a Python entrant: its main file, and the modules and packages beside that
 * which it may import, if they are its own. */
#pragma once

#include "arena/inputs/compile/snapshot.h"

/* `path` is a file, or a folder that holds `main_file`, which is otherwise NULL. That file becomes
 * the first of `sources`. A failure is the entrant's. Free `sources` in either case. */
bool python_gather(snapshot *sources, const char *path, const char *main_file, desc_error *error);
