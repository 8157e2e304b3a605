/* The names that course platforms give to what is in their downloads. */
#pragma once

#include "arena/inputs/config/submission_rules.h"
#include "arena/inputs/submission_facts.h"

typedef struct platform_name {
    char *student, *id;
    lateness lateness;
    long long upload; /* higher for a later one; 0 if it is not known */
    char *own_name;   /* as it was handed in; "" for the folder that holds a student's files */
} platform_name;

/* False if `name` is not of that layout's form; nothing is then to be freed. */
bool platform_parse(layout form, const char *name, platform_name *parts);
void platform_name_free(platform_name *parts);

/* The layout that has this form; LAYOUT_PLAIN if none has. */
layout platform_of(const char *name);

/* `name` without the "-1" or " (2)" that a platform or a browser puts before the ending of a second
 * copy. The caller frees it. */
char *name_without_copy_number(const char *name);
