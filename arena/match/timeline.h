/* A replay that can be wound to any frame. Frame N is the position after N moves. */
#pragma once

#include "arena/match/replay.h"

typedef struct timeline timeline;

enum { NO_MARK = -1 };

/* At frame 0. `match` is borrowed. */
timeline *timeline_create(const replay *match);
/* NULL is allowed. */
void timeline_free(timeline *line);

/* A frame beyond either end means that end. Takes time in proportion to the distance, or, far back
 * in a very long match, to the frame. */
void timeline_seek(timeline *line, int64_t frame);

/* Goes to the nearest frame after this one (`direction` 1) or before it (-1) whose move crunched.
 * False, with the frame unchanged, if there is none. */
bool timeline_seek_crunch(timeline *line, int direction);

/* ---- The present frame ---- */

const replay *timeline_match(const timeline *line);
/* Its `steps` is the frame's number. */
const desc_view *timeline_view(const timeline *line);
bool timeline_is_at_end(const timeline *line);

/* The view's score, except at the end, where a fault may have lowered it. */
int64_t timeline_score(const timeline *line);

/* The move that led here, or DESC_STOP at frame 0; and whether it crunched. */
desc_move timeline_move(const timeline *line);
bool timeline_has_crunched(const timeline *line);

/* Safe to print, and "" if there is none. It lasts until the next seek. */
const char *timeline_note(const timeline *line);

/* The move from which notes and marks were dropped, once that has happened; until then 0. */
int64_t timeline_dropped_from(const timeline *line);

/* DESC_MARK_TARGET to DESC_MARK_AVOID, or NO_MARK. */
int32_t timeline_mark(const timeline *line, desc_pos cell);

/* For a cell of the DESC. Places rise by one from head A towards head B, and a cell keeps its place
 * while the DESC slides over it. Bit d of the links is set if the body goes on in direction d. */
int32_t timeline_place(const timeline *line, desc_pos cell);
uint32_t timeline_links(const timeline *line, desc_pos cell);

/* The number, from 1, of the first move that two matches do not share; 0 if they share all. */
int64_t first_difference(const replay *one, const replay *other);
