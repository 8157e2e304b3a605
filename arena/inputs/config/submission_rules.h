/* The [submissions] section. It decides who plays but no match, so it is not among the settings. */
#pragma once

#include "arena/base/suggest.h"
#include "arena/inputs/config/ini.h"

typedef enum layout {
    LAYOUT_PLAIN,
    LAYOUT_CANVAS,
    LAYOUT_MOODLE,
    LAYOUT_GRADESCOPE,
    LAYOUT_COUNT
} layout;

/* Ends in NULL. */
extern const char *const layout_names[];

typedef struct submission_rules {
    layout layout;
    char *entry;    /* owned; NULL if it is not set */
    char *provided; /* the folder that the course handed out; the same */
    bool forbid_planner, forbid_binaries;
} submission_rules;

/* Keys may be in any letter case. */
bool submission_rules_have(const char *key);
void submission_rules_offer_keys(suggestion *hint);

/* For a key that they have. A path starts from `folder`. */
bool submission_rules_set(submission_rules *rules, const char *key, const ini_value *value,
                          const char *folder, desc_error *error);
