/* Which grids to draw in place of a list of them: `gen`, `size` and `count` of [tournament]. These
 * only choose grids, as `grids` does, so they are not among the settings that are stored. */
#pragma once

#include "arena/base/suggest.h"
#include "arena/inputs/config/ini.h"
#include "core/gen/generate.h"

enum { FAMILY_MIXED = DESC_FAMILY_MIXED, MAX_GRIDS = 100000 };

/* What is 0 was not given. */
typedef struct drawing {
    unsigned families; /* a bit for each desc_family, and one for FAMILY_MIXED */
    int32_t rows, cols;
    int64_t count; /* of each */
} drawing;

/* Adds the bit for a family's name or "mixed", in any case. */
bool families_add(unsigned *families, const char *name, desc_error *error);

bool drawing_has(const char *key);
void drawing_offer_keys(suggestion *hint);
bool drawing_set(drawing *wanted, const char *key, const ini_value *value, desc_error *error);
