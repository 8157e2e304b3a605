/* A match's notes and marks, packed as the match process logs them and the database keeps them.
 *
 * Each remark is a tag byte, then the moves made since the remark before, then its own fields. All
 * numbers are unsigned LEB128.
 *
 *     0-3  a mark of that kind    row, column
 *     4    marks cleared
 *     5    a note                 length, bytes
 *     6    the rest were dropped  (but for the last note, which follows)
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/game/grid.h"

enum { COMMENTARY_MAX_BYTES = 1 << 20, NOTE_MAX_BYTES = 200 };

/* The kinds below these are DESC_MARK_TARGET to DESC_MARK_AVOID. */
enum { REMARK_CLEAR = 4, REMARK_NOTE = 5, REMARK_DROPPED = 6 };

typedef struct remark {
    int64_t step; /* the moves made before it; it shows from that frame on */
    int32_t kind;
    desc_pos cell;    /* of a mark */
    const char *text; /* of a note: raw bytes, with no NUL at the end */
    size_t length;
} remark;

/* A place in a commentary, for writing or for reading. */
typedef struct commentary_cursor {
    size_t offset;
    int64_t step;
} commentary_cursor;

/* Appends to a buffer of COMMENTARY_MAX_BYTES, cutting a long note short. False if it is full. */
bool commentary_write(char *buffer, commentary_cursor *at, const remark *added);

/* False at the end, or at the first bytes that are no remark; any bytes are safe to read. */
bool commentary_read(const char *bytes, size_t size, commentary_cursor *at, remark *next);

/* The number, from 1, of the move from which remarks were dropped; 0 if none was. */
int64_t commentary_dropped_from(const char *bytes, size_t size);

/* How many bytes at the start are whole remarks that fit a match of `steps` moves on that grid. */
size_t commentary_sound_size(const char *bytes, size_t size, const desc_grid *grid, int64_t steps);
