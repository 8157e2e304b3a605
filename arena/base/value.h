/* Values as people type them, in flags and in files. A number may have a plus or a typographic
 * minus, and a unit may follow a space. An error quotes the text; the caller says where it stood.
 */
#pragma once

#include <stdint.h>

#include "core/base/error.h"

bool parse_integer(const char *text, int64_t min, int64_t max, int64_t *value, desc_error *error);
bool parse_real(const char *text, double min, double max, double *value, desc_error *error);

/* 0 to 2^64 - 1, in decimal or after 0x. */
bool parse_seed(const char *text, uint64_t *seed, desc_error *error);

/* yes/no, true/false, on/off or 1/0, in any case. */
bool parse_boolean(const char *text, bool *value, desc_error *error);

/* The index in `choices`, which ends in NULL; any case. */
bool parse_choice(const char *text, const char *const *choices, int *index, desc_error *error);

/* 250ms, 1.5s, 2min or 1h, from 1 ms to 24 hours. */
bool parse_duration(const char *text, int64_t *us, desc_error *error);

/* 512M, 512MB or 1.5GiB, all powers of 1024, from 1 MiB to 1 TiB. */
bool parse_memory(const char *text, int64_t *bytes, desc_error *error);

/* ROWSxCOLS, each 1 to DESC_GRID_MAX_SIDE. */
bool parse_grid_size(const char *text, int32_t *rows, int32_t *cols, desc_error *error);

/* Text that the parsers above read back as the same value: `format_duration(us).text`. */
typedef struct value_text {
    char text[32];
} value_text;
value_text format_duration(int64_t us);
value_text format_memory(int64_t bytes);
value_text format_real(double value);
