/* The bulky parts of a page, each deflated by itself and written in base64, so that the browser
 * unpacks only the match that is chosen. assets/unpack.js is the other half. Each function returns
 * a new reference. */
#pragma once

#include <jansson.h>

#include "arena/match/replay.h"

/* As in RFC 4648, with padding. The caller frees it. */
char *base64_of(const uint8_t *bytes, size_t size);

/* A string: one byte to a cell, row by row. */
json_t *pack_cells(const desc_grid *grid);

/* A Match, without its remarks. Each move comes with what it did
 * and what it scored, so that the page needs to know no rules. So do those of the better games in
 * its `analysis`, which is otherwise the JSON of analysis_json.h. */
json_t *pack_match(const replay *match, size_t entrant, size_t grid);

/* Whether it has notes, marks or output to show. */
bool has_remarks(const replay *match);

/* The Remarks of a match, or NULL if it has none. `cues` is its commentary (see commentary.h) with
 * every note left empty. `notes` has their text, made safe, each ending in a NUL. `output`, if
 * anything was printed, is the JSON of printed.h. */
json_t *pack_remarks(const replay *match);
