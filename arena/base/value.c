#include "arena/base/value.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "arena/base/memory.h"
#include "arena/base/suggest.h"
#include "core/game/grid.h"

/* Returns what follows the sign, if there is one. Word processors turn a minus into a dash. */
static const char *skip_sign(const char *text, bool *negative) {
    static const char *const minuses[] = {"-", "\u2212", "\u2013", "\u2014", "\u2010", "\u2011"};
    for (size_t i = 0; i < COUNT_OF(minuses); i++) {
        if (strncmp(text, minuses[i], strlen(minuses[i])) == 0) {
            *negative = true;
            return text + strlen(minuses[i]);
        }
    }
    *negative = false;
    return text + (*text == '+');
}

bool parse_integer(const char *text, int64_t min, int64_t max, int64_t *value, desc_error *error) {
    bool negative;
    const char *digits = skip_sign(text, &negative);
    char *end;
    errno = 0;
    int64_t size = strtoll(digits, &end, 10);
    if (!isdigit((unsigned char)*digits) || *end) {
        return desc_fail(
            error, "'%.80s' is not a whole number; use plain digits, from %" PRId64 " to %" PRId64,
            text, min, max);
    }
    int64_t parsed = negative ? -size : size;
    if (errno || parsed < min || parsed > max) {
        return desc_fail(error, "%.80s is out of range; use %" PRId64 " to %" PRId64, text, min,
                         max);
    }
    *value = parsed;
    return true;
}

/* Returns what follows the number, or NULL if there is none. strtod alone would also take "nan",
 * "inf" and hexadecimal. */
static const char *scan_real(const char *text, double *value) {
    bool negative;
    const char *digits = skip_sign(text, &negative);
    if (!isdigit((unsigned char)digits[*digits == '.']) || strncasecmp(digits, "0x", 2) == 0) {
        return NULL;
    }
    char *end;
    double size = strtod(digits, &end);
    *value = negative ? 0 - size : size;
    return end;
}

bool parse_real(const char *text, double min, double max, double *value, desc_error *error) {
    double parsed = 0;
    const char *end = scan_real(text, &parsed);
    if (!end || *end) {
        return desc_fail(error, "'%.80s' is not a number; write one such as 3 or 0.25", text);
    }
    if (!isfinite(parsed) || parsed < min || parsed > max) {
        return desc_fail(error, "%.80s is out of range; use %s to %s", text, format_real(min).text,
                         format_real(max).text);
    }
    *value = parsed;
    return true;
}

bool parse_seed(const char *text, uint64_t *seed, desc_error *error) {
    const char *digits = text + (*text == '+');
    char *end;
    errno = 0;
    uint64_t parsed = strtoull(digits, &end, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
    if (!isdigit((unsigned char)*digits) || *end || errno) {
        return desc_fail(error, "'%.80s' is not a seed; use a whole number from 0 to %" PRIu64,
                         text, UINT64_MAX);
    }
    *seed = parsed;
    return true;
}

bool parse_boolean(const char *text, bool *value, desc_error *error) {
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    int index;
    if (!parse_choice(text, words, &index, error)) {
        return desc_fail(error, "'%.80s' is neither yes nor no; use one of those", text);
    }
    *value = index % 2;
    return true;
}

bool parse_choice(const char *text, const char *const *choices, int *index, desc_error *error) {
    suggestion hint = {.typed = text};
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(text, choices[i]) == 0) {
            *index = i;
            return true;
        }
        suggestion_offer(&hint, choices[i]);
    }
    desc_error_set(error, "'%.80s' is not one of the choices", text);
    return suggestion_fail(&hint, "they are", error);
}

typedef struct unit {
    int64_t scale;
    const char *names[7]; /* the first is the one that is written */
} unit;

typedef struct quantity {
    unit units[5]; /* largest first */
    int64_t min, max;
    const char *examples;
} quantity;

static const quantity duration = {
    {{3600000000, {"h", "hour", "hours"}},
     {60000000, {"min", "m", "mins", "minute", "minutes"}},
     {1000000, {"s", "sec", "secs", "second", "seconds"}},
     {1000, {"ms", "msec", "millisecond", "milliseconds"}},
     {1, {"us"}}},
    1000,
    24 * 3600000000,
    "a time with its unit, such as 10s or 250ms",
};

static const quantity memory = {
    {{1LL << 40, {"T", "TB", "TiB"}},
     {1 << 30, {"G", "GB", "GiB"}},
     {1 << 20, {"M", "MB", "MiB"}},
     {1 << 10, {"K", "KB", "KiB"}},
     {1, {"B", "bytes"}}},
    1 << 20,
    1LL << 40,
    "a size with its unit, such as 512M or 2G",
};

static value_text format_quantity(const quantity *kind, int64_t value) {
    const unit *largest = kind->units;
    while (value % largest->scale != 0) {
        largest++;
    }
    value_text out;
    snprintf(out.text, sizeof out.text, "%" PRId64 "%s", value / largest->scale, largest->names[0]);
    return out;
}

/* 0 if there is no such unit. */
static int64_t scale_of(const quantity *kind, const char *name) {
    for (size_t i = 0; i < COUNT_OF(kind->units); i++) {
        for (const char *const *known = kind->units[i].names; *known; known++) {
            if (strcasecmp(name, *known) == 0) {
                return kind->units[i].scale;
            }
        }
    }
    return 0;
}

static bool parse_quantity(const quantity *kind, const char *text, int64_t *value,
                           desc_error *error) {
    double number = 0;
    const char *end = scan_real(text, &number);
    int64_t scale = end ? scale_of(kind, end + strspn(end, " \t")) : 0;
    if (scale == 0) {
        return desc_fail(error, "cannot read '%.80s'; write %s", text, kind->examples);
    }
    number = round(number * (double)scale);
    if (number < (double)kind->min || number > (double)kind->max) {
        return desc_fail(error, "%.80s is out of range; use %s to %s", text,
                         format_quantity(kind, kind->min).text,
                         format_quantity(kind, kind->max).text);
    }
    *value = (int64_t)number;
    return true;
}

bool parse_duration(const char *text, int64_t *us, desc_error *error) {
    return parse_quantity(&duration, text, us, error);
}

bool parse_memory(const char *text, int64_t *bytes, desc_error *error) {
    return parse_quantity(&memory, text, bytes, error);
}

bool parse_grid_size(const char *text, int32_t *rows, int32_t *cols, desc_error *error) {
    char *end;
    long long high = strtoll(text, &end, 10);
    long long wide = *end == 'x' || *end == 'X' ? strtoll(end + 1, &end, 10) : 0;
    if (*end || high < 1 || wide < 1 || high > DESC_GRID_MAX_SIDE || wide > DESC_GRID_MAX_SIDE) {
        return desc_fail(error, "'%.80s' is not a size; write ROWSxCOLS, each 1 to %d, as in 20x30",
                         text, DESC_GRID_MAX_SIDE);
    }
    *rows = (int32_t)high;
    *cols = (int32_t)wide;
    return true;
}

value_text format_duration(int64_t us) {
    return format_quantity(&duration, us);
}

value_text format_memory(int64_t bytes) {
    return format_quantity(&memory, bytes);
}

value_text format_real(double value) {
    value_text out;
    snprintf(out.text, sizeof out.text, "%.15g", value);
    if (strtod(out.text, NULL) != value) {
        snprintf(out.text, sizeof out.text, "%.17g", value);
    }
    return out;
}
