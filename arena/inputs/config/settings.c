#include "arena/inputs/config/settings.h"

#include <inttypes.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

#include "arena/base/memory.h"
#include "arena/base/value.h"
#include "core/formats/file.h"

/* Points and booleans are int32_t, choices are enums, and the rest have 64 bits. */
typedef enum kind { POINTS, BOOLEAN, CHOICE, COUNT, DURATION, MEMORY, SEED } kind;

typedef struct setting {
    const char *section, *key;
    size_t offset;
    kind kind;
    /* What is written of the settings is part of a stored match's key and of a tournament's hash,
     * and older releases refuse a key that they do not know. So version 1's settings are always
     * written, and any other only when it is not at its default, which must never change. */
    bool in_version_1;
    bool may_be_auto;
    int64_t automatic; /* what "auto" is stored as */
    int64_t min, max;
    const char *choices[4];
} setting;

#define AT(member) offsetof(settings, member)

static const setting table[] = {
    {"rules", "spam", AT(rules.game.spam_points), POINTS, .max = DESC_MAX_POINTS,
     .in_version_1 = true},
    {"rules", "leftover", AT(rules.game.leftover_points), POINTS, .min = -DESC_MAX_POINTS,
     .in_version_1 = true},
    {"rules", "step", AT(rules.game.step_points), POINTS, .min = -DESC_MAX_POINTS,
     .in_version_1 = true},
    {"rules", "switch", AT(rules.game.switch_points), POINTS, .min = -DESC_MAX_POINTS,
     .in_version_1 = true},
    {"rules", "follow_tail", AT(rules.game.follow_tail), .kind = BOOLEAN, .in_version_1 = true},
    {"rules", "max_steps", AT(rules.game.max_steps), COUNT, .may_be_auto = true,
     .automatic = DESC_STEPS_AUTO, .max = DESC_MAX_STEPS, .in_version_1 = true},
    {"rules", "on_fault", AT(rules.on_fault), CHOICE, .choices = {"forfeit", "keep"},
     .in_version_1 = true},
    {"limits", "cpu", AT(limits.cpu_us), .kind = DURATION, .in_version_1 = true},
    {"limits", "wall", AT(limits.wall_us), DURATION, .may_be_auto = true, .automatic = WALL_AUTO,
     .in_version_1 = true},
    {"limits", "memory", AT(limits.memory_bytes), .kind = MEMORY, .in_version_1 = true},
    {"limits", "sandbox", AT(limits.sandbox), CHOICE, .choices = {"auto", "required", "off"},
     .in_version_1 = true},
    {"tournament", "seed", AT(seed), .kind = SEED, .in_version_1 = true},
    {"tournament", "repeats", AT(repeats), COUNT, .min = 1, .max = MAX_REPEATS,
     .in_version_1 = true},
    {"tournament", "rank_by", AT(rank_by), CHOICE, .choices = {"total", "share"},
     .in_version_1 = true},
};
static const setting *const table_end = table + COUNT_OF(table);

settings settings_default(void) {
    return (settings){
        .rules = {.game = desc_rules_default(), .on_fault = DESC_ON_FAULT_FORFEIT},
        .limits = {.cpu_us = 10LL * US_PER_SECOND, .memory_bytes = 512 * DESC_MIB},
        .seed = 1,
        .repeats = 1,
    };
}

static bool parse_points(const setting *which, const char *text, int32_t *points,
                         desc_error *error) {
    int64_t value;
    if (parse_integer(text, which->min, which->max, &value, error)) {
        *points = (int32_t)value;
        return true;
    }
    desc_error unused;
    if (which->max == 0 && parse_integer(text, 1, DESC_MAX_POINTS, &value, &unused)) {
        desc_error_set(error,
                       "%s is positive, but a penalty is added to the score, so it takes a minus "
                       "sign: %s = -%" PRId64,
                       text, which->key, value);
    }
    return false;
}

static bool parse_setting(const setting *which, const char *text, void *place, desc_error *error) {
    bool yes = false;
    if (which->may_be_auto && strcasecmp(text, "auto") == 0) {
        *(int64_t *)place = which->automatic;
        return true;
    }
    switch (which->kind) {
    case POINTS:
        return parse_points(which, text, place, error);
    case BOOLEAN:
        if (!parse_boolean(text, &yes, error)) {
            return false;
        }
        *(int32_t *)place = yes;
        return true;
    case CHOICE:
        return parse_choice(text, which->choices, place, error);
    case COUNT:
        return parse_integer(text, which->min, which->max, place, error);
    case DURATION:
        return parse_duration(text, place, error);
    case MEMORY:
        return parse_memory(text, place, error);
    case SEED:
        return parse_seed(text, place, error);
    }
    return false;
}

bool settings_set(settings *all, const char *section, const char *key, const char *text,
                  desc_error *error) {
    for (const setting *each = table; each < table_end; each++) {
        if (strcasecmp(section, each->section) == 0 && strcasecmp(key, each->key) == 0) {
            return parse_setting(each, text, (char *)all + each->offset, error) ||
                   desc_fail(error, "%s: %s%s", each->key, error->message,
                             each->may_be_auto ? ", or auto" : "");
        }
    }
    suggestion hint = {.typed = key};
    settings_offer_keys(section, &hint);
    desc_error_set(error, "unknown key '%.80s' in %s", key, section);
    return suggestion_fail(&hint, "the keys are", error);
}

void settings_offer_keys(const char *section, suggestion *hint) {
    for (const setting *each = table; each < table_end; each++) {
        if (strcasecmp(section, each->section) == 0) {
            suggestion_offer(hint, each->key);
        }
    }
}

const char *settings_section_of(const char *key) {
    for (const setting *each = table; each < table_end; each++) {
        if (strcasecmp(key, each->key) == 0) {
            return each->section;
        }
    }
    return NULL;
}

static json_t *setting_to_json(const setting *which, const void *place) {
    if (which->may_be_auto && *(const int64_t *)place == which->automatic) {
        return json_string("auto");
    }
    switch (which->kind) {
    case POINTS:
        return json_integer(*(const int32_t *)place);
    case BOOLEAN:
        return json_boolean(*(const int32_t *)place);
    case CHOICE:
        return json_string(which->choices[*(const int *)place]);
    case COUNT:
        return json_integer(*(const int64_t *)place);
    case DURATION:
        return json_string(format_duration(*(const int64_t *)place).text);
    case MEMORY:
        return json_string(format_memory(*(const int64_t *)place).text);
    case SEED: /* a string, because most readers of JSON would round it */
        return json_sprintf("%" PRIu64, *(const uint64_t *)place);
    }
    return NULL;
}

static void write_setting(json_t *object, const setting *which, const settings *all) {
    settings defaults = settings_default();
    json_t *usual = must(setting_to_json(which, (const char *)&defaults + which->offset));
    json_t *value = must(setting_to_json(which, (const char *)all + which->offset));
    if (which->in_version_1 || !json_equal(value, usual)) {
        json_object_set(object, which->key, value);
    }
    json_decref(value);
    json_decref(usual);
}

json_t *settings_section_to_json(const settings *all, const char *section) {
    json_t *object = must(json_object());
    for (const setting *each = table; each < table_end; each++) {
        if (strcasecmp(section, each->section) == 0) {
            write_setting(object, each, all);
        }
    }
    return object;
}

/* The value as it would stand in an INI file. */
static char *text_of_json(const json_t *value) {
    if (json_is_string(value)) {
        return string_copy(json_string_value(value));
    }
    if (json_is_real(value)) {
        return string_copy(format_real(json_real_value(value)).text);
    }
    return must(json_dumps(value, JSON_ENCODE_ANY));
}

string_list settings_assignments(const settings *all) {
    const settings defaults = settings_default();
    string_list changed = {0};
    for (const setting *each = table; each < table_end; each++) {
        json_t *usual = must(setting_to_json(each, (const char *)&defaults + each->offset));
        json_t *value = must(setting_to_json(each, (const char *)all + each->offset));
        if (strcmp(each->section, "tournament") != 0 && !json_equal(value, usual)) {
            char *text = text_of_json(value);
            string_list_add(&changed, string_format("%s.%s=%s", each->section, each->key, text));
            free(text);
        }
        json_decref(value);
        json_decref(usual);
    }
    return changed;
}

bool settings_section_from_json(settings *all, const char *section, json_t *object,
                                desc_error *error) {
    bool ok = json_is_object(object) || desc_fail(error, "\"%s\" must be an object", section);
    for (void *at = json_object_iter(object); ok && at; at = json_object_iter_next(object, at)) {
        char *text = text_of_json(json_object_iter_value(at));
        ok = settings_set(all, section, json_object_iter_key(at), text, error);
        free(text);
    }
    return ok;
}

static bool starts_section(const setting *which) {
    return which == table || strcasecmp(which->section, which[-1].section) != 0;
}

json_t *settings_to_json(const settings *all) {
    json_t *object = must(json_object());
    for (const setting *each = table; each < table_end; each++) {
        json_t *section =
            starts_section(each) ? settings_section_to_json(all, each->section) : NULL;
        if (json_object_size(section) > 0) {
            json_object_set(object, each->section, section);
        }
        json_decref(section);
    }
    return object;
}

bool settings_from_json(settings *all, json_t *object, desc_error *error) {
    *all = settings_default();
    for (const setting *each = table; each < table_end; each++) {
        json_t *section = json_object_get(object, each->section);
        if (starts_section(each) && (section || each->in_version_1) &&
            !settings_section_from_json(all, each->section, section, error)) {
            return false;
        }
    }
    return true;
}
