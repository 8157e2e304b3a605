/* The names that course platforms give to what is in their downloads. */
#pragma once

#include "arena/inputs/config/submission_rules.h"
#include "arena/intake/submission_facts.h"

typedef struct platform_name {
    char *student, *id;
    lateness lateness;
    long long upload; /* higher for a later one; 0 if it is not known */
    char *own_name;   /* as it was handed in; "" for the folder that holds a student's files */
    char *team;       /* see submission_facts */
} platform_name;

/* False if `name` is not of that layout's form; nothing is then to be freed. Gradescope's names say
 * nothing of the student. */
bool platform_parse(layout form, const char *name, platform_name *parts);
void platform_name_free(platform_name *parts);
bool platform_has_form(layout form, const char *name);

/* One entry of a download. */
typedef struct upload {
    char *path;
    platform_name parts;
} upload;

typedef struct upload_list {
    upload *items;
    size_t count;
} upload_list;

void upload_list_free(upload_list *all);

/* A name with three numbers in a row may be that of a group, as in team_1, or that of a file which
 * starts with a number. This settles which, from the rest of the download. */
void canvas_find_groups(upload *uploads, size_t count);

#define GRADESCOPE_METADATA "submission_metadata.yml"

/* The layout that this name is a sign of; LAYOUT_PLAIN if there is none. */
layout platform_of(const char *name);

/* As in HW5_jdoe_attempt_2026-10-01-23-59-00_mine.c. */
bool name_is_of_blackboard(const char *name);

/* `name` without the last "-1", "-UUID" or " (2)" that a platform or a browser gave to a second
 * copy, for the caller to free; NULL if it has none. */
char *name_before_copy(const char *name);
/* The same without any of them; never NULL. */
char *name_without_copy_number(const char *name);
/* Whether taking off one or more of them gives `original`. */
bool name_is_copy_of(const char *name, const char *original);
