/* What the marker decided about single students: the [student ID] sections. */
#pragma once

#include "arena/inputs/config/ini.h"

/* It owns its strings. Those of keys that were not given are NULL. */
typedef struct student_decision {
    char *student; /* an id or a name */
    char *where;   /* of the section, for messages */
    char *entry;   /* the file that plays */
    char *with;    /* the id or name of a partner whose work counts */
    bool has_penalty, has_mark;
    double penalty; /* in percent */
    double mark;
    bool reviewed, exclude;
} student_decision;

typedef struct decision_list {
    student_decision *items;
    size_t count;
    string_list files; /* that -c took them from, as full paths */
} decision_list;

/* Whether two ids or names are the same but for letter case and the composition of accents. */
bool student_name_is_same(const char *a, const char *b);

/* The section that is headed with this id or name, or NULL. */
student_decision *decision_find(const decision_list *list, const char *student);

/* The key may be in any letter case. */
bool decision_set(student_decision *decision, const char *key, const ini_value *value,
                  desc_error *error);
void decision_list_free(decision_list *list);

/* "10%", from 0 to 100. Only 0 may go without the sign. */
bool penalty_parse(const ini_value *value, double *percent, desc_error *error);
