/* Zip and tar archives, which desc-unpack opens in the scratch folder. */
#pragma once

#include <stdint.h>

#include "arena/intake/submissions/scratch.h"

/* By its name, and not a folder. */
bool is_archive(const char *path);

/* What a submission's archives have come to so far; its limits hold for them together. */
typedef struct archive_usage {
    int64_t bytes, files;
} archive_usage;

typedef struct unpacked {
    char *folder;
    char *rejection;     /* why it cannot be opened, or NULL */
    string_list skipped; /* links, devices, and members whose paths lead outside */
    /* In a class's archive, the full paths of the submissions that cannot be opened, and why. */
    string_list rejected, rejections;
} unpacked;

/* `used` is NULL for the archive of a class. False means that the arena failed. Free `out` in
 * either case. */
bool archive_unpack(const char *path, archive_usage *used, scratch *space, unpacked *out,
                    desc_error *error);
void unpacked_free(unpacked *out);

/* The one folder that `folder` holds apart from clutter, or NULL. The caller frees it. */
char *folder_wrapped_in(const char *folder);
