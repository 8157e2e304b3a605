#include "core/formats/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool fail_too_large(size_t limit, desc_error *error) {
    return desc_fail(error,
                     "larger than the limit of %zu MiB for such a file; is it the right one?",
                     limit / DESC_MIB);
}

static bool read_stream(FILE *file, size_t limit, desc_bytes *bytes, desc_error *error) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0) {
        return desc_fail(error, "%s", strerror(errno));
    }
    if (S_ISDIR(status.st_mode)) {
        return desc_fail(error, "this is a folder; name a file");
    }
    /* A pipe has no size, so the size is only the first guess. */
    for (size_t wanted = (size_t)status.st_size + 1; wanted <= limit + 1;) {
        char *grown = realloc(bytes->data, wanted + 1);
        if (!grown) {
            return desc_fail_memory(error);
        }
        bytes->data = grown;
        bytes->size += fread(grown + bytes->size, 1, wanted - bytes->size, file);
        if (bytes->size < wanted) {
            grown[bytes->size] = '\0';
            return !ferror(file) || desc_fail(error, "cannot read it: %s", strerror(errno));
        }
        wanted = wanted <= limit && 2 * wanted > limit ? limit + 1 : 2 * wanted;
    }
    return fail_too_large(limit, error);
}

bool desc_file_read(const char *path, size_t limit, desc_bytes *bytes, desc_error *error) {
    *bytes = (desc_bytes){0};
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return desc_fail_at(error, path, 0, 0, "cannot open it: %s", strerror(errno));
    }
    bool ok = read_stream(file, limit, bytes, error);
    fclose(file);
    if (!ok) {
        free(bytes->data);
        *bytes = (desc_bytes){0};
        desc_error_locate(error, path, 0, 0);
    }
    return ok;
}
