/* What a plugin prints. Of a flood the start is kept, and the end, where a crash gives its reason;
 * and between them the last value of each [DATA] figure. */
#pragma once

#include "arena/match/data_lines.h"
#include "arena/match/protocol/messages.h"

enum { CAPTURE_HEAD_BYTES = 48 << 10, CAPTURE_TAIL_BYTES = 16 << 10 };

/* Start from zero. */
typedef struct capture {
    size_t total; /* without the separators */
    size_t tied;  /* how many of those bytes have their step */
    /* The head, and then the tail, which is a ring. */
    char bytes[CAPTURE_HEAD_BYTES + CAPTURE_TAIL_BYTES];
    uint32_t steps[CAPTURE_HEAD_BYTES + CAPTURE_TAIL_BYTES];
    /* The end of the last read, if it may be the start of a separator. */
    char held[sizeof(output_separator)];
    size_t held_size;
    data_scanner data;
} capture;

/* Reads once from a non-blocking pipe. False if there was nothing. */
bool capture_read(capture *kept, int pipe);

/* What was kept, with a line in the place of what was not, for the caller to free. Starts anew. */
desc_bytes capture_take(capture *kept);

/* The same for a match that made `last_step` moves, with the `output_steps` of printed.h. */
desc_bytes capture_take_by_step(capture *kept, int64_t last_step, desc_bytes *output_steps);
