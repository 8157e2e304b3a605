/* What the fuzz targets share. Each is a program of its own, built by fuzz.mk. */
#pragma once

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "arena/base/path.h"
#include "core/formats/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define INSIST(condition) insist(condition, #condition)

static inline void insist(bool holds, const char *condition) {
    if (!holds) {
        fprintf(stderr, "does not hold: %s\n", condition);
        abort();
    }
}

/* For a reader that takes a path: writes a file in a folder beside the program. The caller frees
 * its path. */
static inline char *fuzz_file(const char *name, const void *bytes, size_t size) {
    char *path = string_format("%s-files/%s", program_invocation_name, name);
    char *folder = path_folder(path);
    INSIST(folder_create(folder, &(desc_error){0}));
    free(folder);
    remove(path); /* ext4 would flush a file that is truncated */
    FILE *file = must(fopen(path, "w"));
    INSIST(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return path;
}

/* Defines the entry point for a target that takes its bytes through the shared text reader. */
#define FUZZ_TEXT(check)                                                                           \
    int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {                                 \
        desc_text text;                                                                            \
        desc_error error;                                                                          \
        if (desc_text_decode("input", data, size, &text, &error)) {                                \
            check(&text, &error);                                                                  \
        }                                                                                          \
        desc_text_free(&text);                                                                     \
        return 0;                                                                                  \
    }
