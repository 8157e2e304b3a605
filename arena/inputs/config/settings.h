/* The settings that are single values, and the one table that reads and writes them. */
#pragma once

#include <jansson.h>

#include "arena/base/memory.h"
#include "arena/base/suggest.h"
#include "arena/match/protocol/limits.h"
#include "core/game/outcome.h"

enum { MAX_REPEATS = 1000000 };

typedef enum ranking { RANK_BY_TOTAL, RANK_BY_SHARE } ranking;

typedef struct settings {
    desc_rule_set rules;
    match_limits limits;
    uint64_t seed;
    int64_t repeats;
    ranking rank_by;
} settings;

settings settings_default(void);

/* Section and key may be in any letter case. */
bool settings_set(settings *all, const char *section, const char *key, const char *text,
                  desc_error *error);

/* Offers the keys of a section, for "did you mean". */
void settings_offer_keys(const char *section, suggestion *hint);

/* The section that has this key, or NULL. */
const char *settings_section_of(const char *key);

/* One section as an object with the keys of the INI file, and back. A setting that is newer than
 * version 1 is left out while it is at its default. */
json_t *settings_section_to_json(const settings *all, const char *section);
bool settings_section_from_json(settings *all, const char *section, json_t *object,
                                desc_error *error);

/* An object with every section that is not empty, and back. */
json_t *settings_to_json(const settings *all);
bool settings_from_json(settings *all, json_t *object, desc_error *error);

/* The rules and limits that are not at their defaults, each as after --set. */
string_list settings_assignments(const settings *all);
