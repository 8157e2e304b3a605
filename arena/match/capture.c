#include "arena/match/capture.h"

#include <stdio.h>
#include <sys/param.h>
#include <unistd.h>

#include "arena/base/memory.h"

static size_t ring_offset(const capture *kept) {
    return (kept->total - CAPTURE_HEAD_BYTES) % CAPTURE_TAIL_BYTES;
}

bool capture_read(capture *kept, int pipe) {
    bool in_head = kept->total < CAPTURE_HEAD_BYTES;
    char *into = in_head ? kept->head + kept->total : kept->tail + ring_offset(kept);
    ssize_t size =
        read(pipe, into,
             in_head ? CAPTURE_HEAD_BYTES - kept->total : CAPTURE_TAIL_BYTES - ring_offset(kept));
    if (size > 0) {
        kept->total += (size_t)size;
        data_scan(&kept->data, into, (size_t)size);
    }
    return size > 0;
}

desc_bytes capture_take(capture *kept) {
    if (kept->total == 0) {
        return (desc_bytes){string_copy(""), 0};
    }
    desc_bytes text;
    FILE *out = must(open_memstream(&text.data, &text.size));
    size_t head = MIN(kept->total, CAPTURE_HEAD_BYTES);
    size_t rest = kept->total - head;
    fwrite(kept->head, 1, head, out);
    if (rest > CAPTURE_TAIL_BYTES) {
        fprintf(out, "\n[... %zu bytes left out ...]\n", rest - CAPTURE_TAIL_BYTES);
    }
    data_scanner_flush(&kept->data, rest > CAPTURE_TAIL_BYTES ? out : NULL);
    if (rest >= CAPTURE_TAIL_BYTES) {
        fwrite(kept->tail + ring_offset(kept), 1, CAPTURE_TAIL_BYTES - ring_offset(kept), out);
    }
    fwrite(kept->tail, 1, rest % CAPTURE_TAIL_BYTES, out);
    fclose(out);
    kept->total = 0;
    return text;
}
