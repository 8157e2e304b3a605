#include "arena/inputs/config/settings.h"

#include <inttypes.h>
#include <stddef.h>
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
    bool may_be_auto;
    int64_t automatic; /* what "auto" is stored as */
    int64_t min, max;
    const char *choices[4];
} setting;

#define AT(member) offsetof(settings, member)

static const setting table[] = {
    {"rules", "spam", AT(rules.game.spam_points), POINTS, .max = DESC_MAX_POINTS},
    {"rules", "leftover", AT(rules.game.leftover_points), POINTS, .min = -DESC_MAX_POINTS},
    {"rules", "step", AT(rules.game.step_points), POINTS, .min = -DESC_MAX_POINTS},
    {"rules", "switch", AT(rules.game.switch_points), POINTS, .min = -DESC_MAX_POINTS},
    {"rules", "follow_tail", AT(rules.game.follow_tail), .kind = BOOLEAN},
    {"rules", "max_steps", AT(rules.game.max_steps), COUNT, .may_be_auto = true,
     .automatic = DESC_STEPS_AUTO, .max = DESC_MAX_STEPS},
    {"rules", "on_fault", AT(rules.on_fault), CHOICE, .choices = {"forfeit", "keep"}},
    {"limits", "cpu", AT(limits.cpu_us), .kind = DURATION},
    {"limits", "wall", AT(limits.wall_us), DURATION, .may_be_auto = true, .automatic = WALL_AUTO},
    {"limits", "memory", AT(limits.memory_bytes), .kind = MEMORY},
    {"limits", "sandbox", AT(limits.sandbox), CHOICE, .choices = {"auto", "required", "off"}},
    {"tournament", "seed", AT(seed), .kind = SEED},
    {"tournament", "repeats", AT(repeats), COUNT, .min = 1, .max = MAX_REPEATS},
    {"tournament", "rank_by", AT(rank_by), CHOICE, .choices = {"total", "share"}},
};
static const setting *const table_end = table + COUNT_OF(table);
static const char *const sections[] = {"rules", "limits", "tournament"};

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

json_t *settings_section_to_json(const settings *all, const char *section) {
    json_t *object = must(json_object());
    for (const setting *each = table; each < table_end; each++) {
        if (strcasecmp(section, each->section) == 0) {
            json_object_set_new(object, each->key,
                                must(setting_to_json(each, (const char *)all + each->offset)));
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

json_t *settings_to_json(const settings *all) {
    json_t *object = must(json_object());
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        json_object_set_new(object, sections[i], settings_section_to_json(all, sections[i]));
    }
    return object;
}

bool settings_from_json(settings *all, json_t *object, desc_error *error) {
    *all = settings_default();
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (!settings_section_from_json(all, sections[i], json_object_get(object, sections[i]),
                                        error)) {
            return false;
        }
    }
    return true;
}
