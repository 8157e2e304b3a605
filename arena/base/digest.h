/* SHA-256, by which plugins, grids and settings are known. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* In lower-case hexadecimal, as sha256sum prints it. */
typedef struct digest {
    char hex[65];
} digest;

digest digest_of(const void *bytes, size_t size);
digest digest_of_text(const char *text);

/* Its first 64 bits. */
uint64_t digest_number(const digest *of);
