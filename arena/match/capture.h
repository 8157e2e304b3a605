/* What a plugin prints. Of a flood the start is kept, and the end, where a crash gives its reason;
 * and between them the last value of each [DATA] figure. */
#pragma once

#include "arena/match/data_lines.h"

enum { CAPTURE_HEAD_BYTES = 48 << 10, CAPTURE_TAIL_BYTES = 16 << 10 };

typedef struct capture {
    size_t total;
    char head[CAPTURE_HEAD_BYTES];
    char tail[CAPTURE_TAIL_BYTES]; /* a ring */
    data_scanner data;
} capture;

/* Reads once from a non-blocking pipe. False if there was nothing. */
bool capture_read(capture *kept, int pipe);

/* What was kept, with a line in the place of what was not, for the caller to free. Starts anew. */
desc_bytes capture_take(capture *kept);
