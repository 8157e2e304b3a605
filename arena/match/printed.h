/* What a match printed, divided by step: the number of moves that had been made at the time. So
 * what a strategy prints while it chooses a move goes with the position that it was looking at.
 *
 * A result's `output_steps` has a record for each step at which something was printed, in order:
 * the step, and the number of bytes, as two little-endian numbers of 32 bits. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "arena/match/result.h"

/* For output that was stored by a release that kept no steps. */
enum { UNKNOWN_STEP = -1 };

/* Start from zero. */
typedef struct printed_part {
    int64_t step;
    size_t offset, size; /* in the result's output */
    size_t records_read;
} printed_part;

/* Moves on to the next part, or returns false. Any bytes are safe as `output_steps`. */
bool printed_next(const match_result *result, printed_part *part);

void printed_write_record(FILE *records, int64_t step, size_t size);

/* Safe lines without the last newline, for the caller to free; NULL if there are none. */
char *printed_at(const match_result *result, int64_t step);

/* [{"step": 0, "text": "..."}], or NULL if nothing was printed. An unknown step is null. */
json_t *printed_to_json(const match_result *result);
/* Sets the output of a result that has its steps. What does not fit is passed over. */
void printed_from_json(const json_t *parts, match_result *result);
