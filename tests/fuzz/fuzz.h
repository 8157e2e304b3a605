/* What the fuzz targets share. Each is a program of its own, built by fuzz.mk. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/formats/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define INSIST(condition) insist(condition, #condition)

static inline void insist(bool holds, const char *condition) {
    if (!holds) {
        fprintf(stderr, "does not hold: %s\n", condition);
        abort();
    }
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
