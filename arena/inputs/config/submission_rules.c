#include "arena/inputs/config/submission_rules.h"

#include <string.h>
#include <strings.h>

#include "arena/base/path.h"
#include "arena/base/value.h"

const char *const layout_names[] = {"plain", "canvas", "moodle", "gradescope", NULL};

static bool set_layout(submission_rules *rules, const ini_value *value, const char *folder,
                       desc_error *error) {
    (void)folder;
    return parse_choice(value->whole, layout_names, (int *)&rules->layout, error);
}

static bool set_entry(submission_rules *rules, const ini_value *value, const char *folder,
                      desc_error *error) {
    (void)folder;
    if (value->items.count > 1 || strpbrk(value->whole, "/\\")) {
        return desc_fail(error, "give one file's name without its folder or ending, as in mine");
    }
    free(rules->entry);
    rules->entry = *value->whole ? string_copy(value->whole) : NULL;
    return true;
}

static bool set_provided(submission_rules *rules, const ini_value *value, const char *folder,
                         desc_error *error) {
    free(rules->provided);
    rules->provided = value->items.count == 1 ? path_join(folder, value->items.items[0]) : NULL;
    return value->items.count <= 1 || desc_fail(error, "give one folder");
}

static bool set_forbid(submission_rules *rules, const ini_value *value, const char *folder,
                       desc_error *error) {
    (void)folder;
    enum { PLANNER, BINARIES, NONE };
    static const char *const choices[] = {"planner", "binaries", "none", NULL};
    char *words = string_copy(value->whole);
    bool ok = true;
    rules->forbid_planner = rules->forbid_binaries = false;
    for (char *rest = words, *word; ok && (word = strsep(&rest, ", \t\n"));) {
        int chosen = NONE;
        ok = !*word || parse_choice(word, choices, &chosen, error);
        rules->forbid_planner |= chosen == PLANNER;
        rules->forbid_binaries |= chosen == BINARIES;
    }
    free(words);
    return ok;
}

static const struct key {
    const char *name;
    bool (*set)(submission_rules *rules, const ini_value *value, const char *folder,
                desc_error *error);
} keys[] = {{"layout", set_layout},
            {"entry", set_entry},
            {"provided", set_provided},
            {"forbid", set_forbid}};

static const struct key *key_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcasecmp(name, keys[i].name) == 0) {
            return &keys[i];
        }
    }
    return NULL;
}

bool submission_rules_have(const char *key) {
    return key_named(key) != NULL;
}

void submission_rules_offer_keys(suggestion *hint) {
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        suggestion_offer(hint, keys[i].name);
    }
}

bool submission_rules_set(submission_rules *rules, const char *key, const ini_value *value,
                          const char *folder, desc_error *error) {
    const struct key *which = key_named(key);
    return which->set(rules, value, folder, error) ||
           desc_fail(error, "%s: %s", which->name, error->message);
}
