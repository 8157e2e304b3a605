#include "arena/base/digest.h"

#include <stdlib.h>
#include <string.h>

#include <sha2.h>

digest digest_of(const void *bytes, size_t size) {
    digest result;
    SHA256Data(bytes, size, result.hex);
    return result;
}

digest digest_of_text(const char *text) {
    return digest_of(text, strlen(text));
}

uint64_t digest_number(const digest *of) {
    char first[17] = "";
    memcpy(first, of->hex, 16);
    return strtoull(first, NULL, 16);
}
