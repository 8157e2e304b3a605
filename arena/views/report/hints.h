/* Commands to suggest, ready to paste into a shell. The caller frees them. */
#pragma once

#include "arena/store/results.h"

/* This program as it was called, then `command`. */
char *hint_start(const char *command);

/* Adds a word, quoted as needed. */
void hint_add(char **hint, const char *word);

/* Adds --db, unless it is the default. */
void hint_add_database(char **hint, const store *db);

/* `rival` is a name for --vs, or NULL. */
char *hint_replay(const store *db, const results *all, const match_place *place, const char *rival);
