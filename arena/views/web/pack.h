/* The bulky parts of a page, each deflated by itself and written in base64, so that the browser
 * unpacks only the match that is chosen. assets/unpack.js is the other half. Each function returns
 * a new reference. */
#ifndef ARENA_VIEWS_WEB_PACK_H
#define ARENA_VIEWS_WEB_PACK_H

#include <jansson.h>

#include "arena/match/replay.h"

/* As in RFC 4648, with padding. The caller frees it. */
char *base64_of(const uint8_t *bytes, size_t size);

/* A string: one byte to a cell, row by row. */
json_t *pack_cells(const desc_grid *grid);

/* A Match, without its remarks. Each move comes with what it did
 * and what it scored, so that the page needs to know no rules. */
json_t *pack_match(const replay *match, size_t entrant, size_t grid);

/* The Remarks of a match, or NULL if it has none. `cues` is a series of LEB128 numbers:
 *
 *     8 x the moves since the remark before + its kind
 *     for a mark, then its cell's number less the last mark's, as 0, -1, 1, -2... -> 0, 1, 2, 3...
 *
 * `notes` has the notes' text, each ending in a NUL. Kept apart, both deflate much better. */
json_t *pack_remarks(const replay *match);

#endif
