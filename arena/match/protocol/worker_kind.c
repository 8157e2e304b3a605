#include "arena/match/protocol/worker_kind.h"

#include <string.h>

#include <desc-private/interpreter.h>

#define BEGINS_WITH(image, size, text)                                                             \
    ((size) >= sizeof(text) && !memcmp(image, text, sizeof(text)))

worker_kind worker_kind_for(const char *image, size_t size) {
    if (!BEGINS_WITH(image, size, DESC_SOURCES_MAGIC)) {
        return WORKER_NATIVE;
    }
    return BEGINS_WITH(image, size, DESC_SOURCES_MAGIC "\0numpy") ? WORKER_NUMPY : WORKER_PYTHON;
}
