/* Commands to suggest, ready to paste into a shell. The caller frees them. */
#pragma once

#include "arena/store/results.h"

/* This program as it was called. What may be published gets no absolute path. Not to be freed. */
const char *hint_program(bool may_be_published);

/* This program as it was called, then `command`. */
char *hint_start(const char *command);

/* Adds a word, quoted as needed. */
void hint_add(char **hint, const char *word);
void hint_add_all(char **hint, const string_list *words);

/* Adds two operands and `flags`, which are quoted already, in an order that the parser takes. */
void hint_add_operands(char **hint, const char *first, const char *second, const char *flags);

/* Adds --db, unless it is the default. */
void hint_add_database(char **hint, const store *db);

/* `command` is "replay" or "analyse", and `rival` a name for --vs, or NULL. */
char *hint_match(const char *program, const char *command, const store *db, const results *all,
                 const match_place *place, const char *rival);
