/* Reading a whole file, up to a limit. */
#pragma once

#include <stddef.h>

#include "core/base/error.h"

#define DESC_MIB ((size_t)1 << 20)

/* `data` is the owner's to free, and has a NUL after its `size` bytes. */
typedef struct desc_bytes {
    char *data;
    size_t size;
} desc_bytes;

/* Pipes work too. A folder, or a file of more than `limit` bytes, is an error. */
bool desc_file_read(const char *path, size_t limit, desc_bytes *bytes, desc_error *error);
