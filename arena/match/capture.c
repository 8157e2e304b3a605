#include "arena/match/capture.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "arena/base/memory.h"

static size_t ring_offset(const capture *kept) {
    return (kept->total - CAPTURE_HEAD_BYTES) % CAPTURE_TAIL_BYTES;
}

bool capture_read(capture *kept, int pipe) {
    ssize_t size =
        kept->total < CAPTURE_HEAD_BYTES
            ? read(pipe, kept->head + kept->total, CAPTURE_HEAD_BYTES - kept->total)
            : read(pipe, kept->tail + ring_offset(kept), CAPTURE_TAIL_BYTES - ring_offset(kept));
    kept->total += size > 0 ? (size_t)size : 0;
    return size > 0;
}

desc_bytes capture_take(capture *kept) {
    enum { GAP_LINE_BYTES = 64 };
    size_t head = MIN(kept->total, CAPTURE_HEAD_BYTES);
    size_t rest = kept->total - head;
    char *text = must(malloc(head + MIN(rest, CAPTURE_TAIL_BYTES) + GAP_LINE_BYTES));
    char *end = mempcpy(text, kept->head, head);
    if (rest > CAPTURE_TAIL_BYTES) {
        end += sprintf(end, "\n[... %zu bytes left out ...]\n", rest - CAPTURE_TAIL_BYTES);
    }
    if (rest >= CAPTURE_TAIL_BYTES) {
        end = mempcpy(end, kept->tail + ring_offset(kept), CAPTURE_TAIL_BYTES - ring_offset(kept));
    }
    end = mempcpy(end, kept->tail, rest % CAPTURE_TAIL_BYTES);
    *end = '\0';
    kept->total = 0;
    return (desc_bytes){text, (size_t)(end - text)};
}
