/* "Did you mean": offer every known word, then add the hint to the error.
 *
 *     suggestion hint = {.typed = word};
 *     for (...) { suggestion_offer(&hint, names[i]); }
 *     desc_error_set(error, "unknown key '%s'", word);
 *     return suggestion_fail(&hint, "the keys are", error);
 */
#pragma once

#include <stddef.h>

#include "core/base/error.h"

typedef struct suggestion {
    const char *typed;
    const char *prefix; /* put before each word, as "--" is for flags; may be NULL */
    char nearest[256];
    size_t distance;
    char all[400];
} suggestion;

void suggestion_offer(suggestion *hint, const char *word);

/* Appends "; did you mean 'x'?" if a word was near enough, or else `lead` and all the words. */
void suggestion_append(const suggestion *hint, const char *lead, desc_error *error);

static inline bool suggestion_fail(const suggestion *hint, const char *lead, desc_error *error) {
    suggestion_append(hint, lead, error);
    return false;
}
