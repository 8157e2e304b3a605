/* Which file of a submission plays. choice.c has the rules. */
#pragma once

#include "arena/intake/submissions/inventory.h"

/* Whether the file's name is `entry`, with or without its ending and in any letter case. */
bool name_is_entry(const char *path, const char *entry);

/* The caller frees the rejection's text and the set. */
typedef struct choice {
    item *strategy; /* NULL if there is a rejection */
    rejection rejection;
    item_set rivals; /* the student's files that might have been meant, unless they play too */
} choice;

/* It surveys the sources if it must. False means that the arena failed. */
bool choose_strategy(inventory *all, const submission_build *how, choice *made, desc_error *error);
