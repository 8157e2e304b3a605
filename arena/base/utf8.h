/* Single characters in UTF-8. A fixed locale is used, so that the user's changes no output. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX = 4 };

/* Reads the character that starts `size` > 0 bytes. Returns its length, or 0 if it is malformed,
 * overlong, a surrogate or cut short. */
size_t utf8_decode(const char *bytes, size_t size, uint32_t *character);

/* Writes at most UTF8_MAX bytes, and returns how many. */
size_t utf8_encode(uint32_t character, char *bytes);

/* In a terminal's columns. */
int character_width(uint32_t character);
