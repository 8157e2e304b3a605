#include "arena/inputs/config/drawing.h"

#include <string.h>
#include <strings.h>

#include "arena/base/value.h"

static const char *const keys[] = {"gen", "size", "count"};

bool families_add(unsigned *families, const char *name, desc_error *error) {
    suggestion hint = {.typed = name};
    for (int family = 0; family <= FAMILY_MIXED; family++) {
        const char *known = family == FAMILY_MIXED ? "mixed" : desc_family_name(family);
        if (strcasecmp(name, known) == 0) {
            *families |= 1U << family;
            return true;
        }
        suggestion_offer(&hint, known);
    }
    desc_error_set(error, "there is no family of grids called '%s'", name);
    return suggestion_fail(&hint, "the families are", error);
}

bool drawing_has(const char *key) {
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        found |= strcasecmp(key, keys[i]) == 0;
    }
    return found;
}

void drawing_offer_keys(suggestion *hint) {
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        suggestion_offer(hint, keys[i]);
    }
}

/* No name has a comma or a blank, so either parts two, even within quotes. */
static bool parse_families(char *text, unsigned *families, desc_error *error) {
    bool ok = true;
    *families = 0;
    for (char *name; ok && (name = strsep(&text, ", \t"));) {
        ok = !*name || families_add(families, name, error);
    }
    return ok;
}

bool drawing_set(drawing *wanted, const char *key, const ini_value *value, desc_error *error) {
    char *text = ini_value_single(value);
    bool ok = strcasecmp(key, "gen") == 0 ? parse_families(text, &wanted->families, error)
              : strcasecmp(key, "size") == 0
                  ? parse_grid_size(text, &wanted->rows, &wanted->cols, error)
                  : parse_integer(text, 1, MAX_GRIDS, &wanted->count, error);
    free(text);
    return ok || desc_fail(error, "%s: %s", key, error->message);
}
