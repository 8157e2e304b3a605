#include "arena/views/web/base64.h"

#include "arena/base/memory.h"

char *base64_of(const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = allocate((size + 2) / 3 * 4 + 1, 1);
    char *out = text;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            *out++ = (char)(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=');
        }
    }
    return text;
}
