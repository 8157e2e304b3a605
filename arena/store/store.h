/* The results database: opening and closing it. migrations/ has its tables; record.h writes to it,
 * recall.h and results.h read from it. A store belongs to one thread.
 *
 * It uses SQLite's rollback journal, which works on network file systems and leaves nothing
 * beside a finished file. A newer, foreign or damaged file is refused untouched; every page is
 * checked on opening up to 128 MiB, and beyond that damage is an error when it is met. Where the
 * file cannot be written, a run goes on in a temporary copy, with a warning. A reader of an
 * older file migrates such a copy, in $TMPDIR or else /var/tmp. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/base/error.h"

#define DEFAULT_DATABASE ".desc/results.db"

typedef struct store store;

typedef enum store_access {
    STORE_READ,         /* it must exist; of an older version, a temporary copy is read */
    STORE_WRITE,        /* it is made, with its folder, or migrated, if need be */
    STORE_WRITE_IF_CAN, /* the same, or else a temporary copy is used, with a warning */
    STORE_EXCLUSIVE /* as STORE_WRITE, once no other command has it open, and until it is closed */
} store_access;

/* A newer, foreign or damaged file is refused untouched. NULL on failure. */
store *store_open(const char *path, store_access access, desc_error *error);

/* Attaches the database at `path` as the schema `shard`, as STORE_READ would open it. Undo it with
 * "DETACH shard". */
bool store_attach_shard(store *db, const char *path, desc_error *error);

/* To be called before pseudonyms are read. They come from a secret in the file. One of version 1
 * has none, and is migrated to keep one even if `db` is only for reading. */
bool store_keep_pseudonyms(store *db, desc_error *error);

/* NULL is allowed. */
void store_close(store *db);

const char *store_path(const store *db);
/* Whether the results of this run will be lost, because the file cannot be written. */
bool store_is_temporary(const store *db);

/* One match of a run. The entrant and the grid are positions in that run, from 0. */
typedef struct match_place {
    int64_t run;
    size_t entrant, grid;
    int64_t repeat;
} match_place;
