/* Commands that show a fault. The caller frees them. */
#pragma once

#include "arena/store/results.h"

/* Plays that match again: `desc play`, with each setting that is not at its default. */
char *hint_play(const char *strategy, const char *grid, int64_t repeat, const settings *under,
                const store *db);

/* Whether a fault's words advise --sanitize, and the strategy at `path` can be built with it. */
bool hint_wants_sanitizer(const char *words, const char *path);

/* Shows an entrant's first fault: its line if the sanitizers can name that, or else its replay. */
char *hint_fault(const char *program, store *db, const results *all, const incidents *faults);
