/* Keeping other people's text as text. What is returned is the caller's to free. */
#pragma once

#include <stddef.h>

/* Valid UTF-8 that a terminal only displays: control codes, direction overrides and malformed bytes
 * are spelled out, as in \x1b. `safe_lines` keeps newlines and tabs. Both are idempotent. */
char *safe_line(const char *text);
char *safe_lines(const char *bytes, size_t size);

/* The terminal columns that safe text takes. */
int text_width(const char *text);

/* One word for a POSIX shell, quoted only if it must be. */
char *shell_word(const char *text);

/* "s" unless `count` is 1; static. */
static inline const char *plural(long long count) {
    return count == 1 ? "" : "s";
}
