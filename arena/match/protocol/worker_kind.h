/* A match is forked from a worker that has already started what the entrant needs. */
#pragma once

#include <stddef.h>

typedef enum worker_kind {
    WORKER_NATIVE,
    WORKER_PYTHON,
    WORKER_NUMPY, /* apart, since numpy is slow to import and makes every fork dearer */
    WORKER_KINDS,
} worker_kind;

/* Beneath the installation. */
#define PYTHON_HOST "lib/desc/python.so"
#define PYTHON_REMEDY "install python3-dev, as `make deps` does, and build desc again"

/* For the bytes of a plugin_image. */
worker_kind worker_kind_for(const char *image, size_t size);
