/* INI syntax, as people write it: inih, behind a reader that keeps it out of its traps.
 *
 * It takes any letter case in sections and keys, indentation, blanks inside a section's
 * brackets, `:` for `=`, quotes round a value or a list item, and comments after `;` or `#`; in
 * a path, a `#` inside a word stays. A trailing comma continues a list on the next line. Values
 * may be written as yes/no, true/false, on/off or 1/0, "+20", with a typographic minus, "10 s"
 * or "512MB"; sizes are in powers of 1024. */
#pragma once

#include "arena/base/memory.h"
#include "core/formats/text.h"

/* A value without its comment and quotes. */
typedef struct ini_value {
    char *whole;       /* commas and all */
    string_list items; /* what the commas part, over all its lines; none is empty */
} ini_value;

/* Adds one line's worth of value. `*continues` says whether it is empty or ends in a comma. */
bool ini_value_add(ini_value *value, const char *text, size_t length, bool *continues,
                   desc_error *error);
/* For a number or a word, in which a '#' always starts a comment. The caller frees it. */
char *ini_value_single(const ini_value *value);
void ini_value_free(ini_value *value);

/* A handler that fails leaves the file and line to be added to its message. */
typedef struct ini_handlers {
    bool (*section)(void *context, const char *name, long line, desc_error *error);
    bool (*entry)(void *context, const char *key, const ini_value *value, long line,
                  desc_error *error);
} ini_handlers;

bool ini_read(const desc_text *text, const ini_handlers *handlers, void *context,
              desc_error *error);
