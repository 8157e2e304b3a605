/* Single characters to and from UTF-8. */
#ifndef DESC_FORMATS_UTF8_H
#define DESC_FORMATS_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum { DESC_UTF8_MAX = 4 };

/* Reads the character that starts `size` > 0 bytes. Returns its length, or 0 if it is malformed,
 * overlong, a surrogate or cut short. */
size_t desc_utf8_decode(const char *bytes, size_t size, uint32_t *character);

/* Writes at most DESC_UTF8_MAX bytes, and returns how many. */
size_t desc_utf8_encode(uint32_t character, char *bytes);

#endif
