/* Single characters in UTF-8, by libunistring. The user's locale changes no result. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <unistr.h>
#include <uniwidth.h>

enum { UTF8_MAX = 4 };

/* Reads the character that starts `size` > 0 bytes. Returns its length, or 0 if it is malformed,
 * overlong, a surrogate or cut short; `*character` is then U+FFFD. */
static inline size_t utf8_decode(const char *bytes, size_t size, uint32_t *character) {
    int length = u8_mbtoucr(character, (const uint8_t *)bytes, size);
    return length < 0 ? 0 : (size_t)length;
}

/* Writes at most UTF8_MAX bytes, and returns how many. */
static inline size_t utf8_encode(uint32_t character, char *bytes) {
    int length = u8_uctomb((uint8_t *)bytes, character, UTF8_MAX);
    return length < 0 ? 0 : (size_t)length;
}

/* In a terminal's columns, for a character of safe text. */
static inline int character_width(uint32_t character) {
    return uc_width(character, "UTF-8");
}
