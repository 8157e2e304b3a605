/* What the arena and desc-unpack agree on.
 *
 *     desc-unpack FOLDER MAX_BYTES MAX_FILES one|many <ARCHIVE
 *
 * The limits are those of one submission; with `many` they hold for each file or folder at the top
 * of the archive, or of the folder that wraps it all. It prints records: a letter, then two fields
 * that each end in a NUL. */
#pragma once

#include <stdbool.h>
#include <string.h>

#define UNPACKER "lib/desc/desc-unpack"

enum {
    SUBMISSION_MAX_MIB = 128,
    SUBMISSION_MAX_FILES = 10000,
    CLASS_MAX_MIB = 2048,
    CLASS_MAX_FILES = 500000,
};

typedef enum unpack_record {
    UNPACK_SKIPPED = 's',  /* a member that is no file, or whose path leads outside; nothing */
    UNPACK_REJECTED = 'r', /* one of `many` submissions, by its path in FOLDER; why */
    UNPACK_FAILED = 'f',   /* nothing; what is wrong with the archive */
    UNPACK_NO_ROOM = 'n',  /* nothing; why FOLDER cannot be written */
    UNPACK_DONE = 'd',     /* the bytes and the files that it held, in decimal */
} unpack_record;
