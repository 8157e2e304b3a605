#include "arena/base/safe_text.h"

#include <stdio.h>
#include <string.h>

#include "arena/base/memory.h"
#include "arena/base/utf8.h"

static bool is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7F && character < 0xA0) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static char *make_safe(const char *bytes, size_t size, bool keep_layout) {
    char *safe = must(malloc(4 * size + 1));
    char *out = safe;
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t character = 0;
        length = utf8_decode(bytes + at, size - at, &character);
        if (length > 1 && is_control(character)) {
            out += sprintf(out, "\\u%04x", character);
        } else if (length > 0 && (!is_control(character) ||
                                  (keep_layout && (character == '\n' || character == '\t')))) {
            out = mempcpy(out, bytes + at, length);
        } else {
            out += sprintf(out, "\\x%02x", (unsigned char)bytes[at]);
            length = 1;
        }
    }
    *out = '\0';
    return safe;
}

char *safe_line(const char *text) {
    return make_safe(text, strlen(text), false);
}

char *safe_lines(const char *bytes, size_t size) {
    return make_safe(bytes, size, true);
}

int text_width(const char *text) {
    return u8_strwidth((const uint8_t *)text, "UTF-8");
}

char *shell_word(const char *text) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                "0123456789_-+=.,:/@%";
    if (*text && text[strspn(text, plain)] == '\0') {
        return string_copy(text);
    }
    char *word = must(malloc(4 * strlen(text) + 3));
    char *out = stpcpy(word, "'");
    for (; *text; text++) {
        out = *text == '\'' ? stpcpy(out, "'\\''") : mempcpy(out, text, 1);
    }
    stpcpy(out, "'");
    return word;
}
