/* Matches for the tests of the terminal views. They last until the test ends. */
#pragma once

#include "arena/match/replay.h"

/* Writes a replay file in the scratch folder, and returns its path. `members` is JSON with single
 * quotes for double ones, as in "'grid': ['...*'], 'moves': 'EE'". */
const char *replay_file(const char *name, const char *members);

/* The match of such a file. */
const replay *match_of(const char *members);

/* The 'grid' member for a grid that is free but for spam in its last cell. */
const char *open_grid(int rows, int cols);

/* `text`, that many times over. */
const char *repeated(const char *text, int times);
