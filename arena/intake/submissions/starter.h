/* Knowing the files that a student was given: those of the provided folder, and the strategies,
 * examples and headers that come with desc. A copy is unchanged if only its white space or its
 * encoding differs. `provided` may be NULL. */
#pragma once

#include "arena/compile/source_set.h"

/* The same for any unchanged copy. */
digest starter_digest(const desc_bytes *text);

/* Whether it is a copy of such a file, under any name with that ending. */
bool starter_is(const char *name, const desc_bytes *text, const char *provided);

/* Whether each of the sources and headers is. False if there are none. */
bool starter_is_all(const source_set *files, const char *provided);
