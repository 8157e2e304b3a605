#include "arena/match/capture.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "arena/base/memory.h"
#include "arena/match/printed.h"

enum { READ_BYTES = 16 << 10 };

/* Where the byte at that offset in the whole output is kept. */
static size_t slot_of(size_t offset) {
    return offset < CAPTURE_HEAD_BYTES
               ? offset
               : CAPTURE_HEAD_BYTES + (offset - CAPTURE_HEAD_BYTES) % CAPTURE_TAIL_BYTES;
}

/* The first offset, from this one on, whose byte is still kept. */
static size_t next_kept(const capture *kept, size_t offset) {
    return offset < CAPTURE_HEAD_BYTES ? offset : MAX(offset, kept->total - CAPTURE_TAIL_BYTES);
}

static void keep(capture *kept, const char *bytes, size_t size) {
    data_scan(&kept->data, bytes, size);
    for (size_t i = 0; i < size; i++) {
        kept->bytes[slot_of(kept->total++)] = bytes[i];
    }
}

static void tie_to_step(capture *kept, uint32_t step) {
    for (size_t at = kept->tied; (at = next_kept(kept, at)) < kept->total; at++) {
        kept->steps[slot_of(at)] = step;
    }
    kept->tied = kept->total;
}

static void split_at_separators(capture *kept, const char *at, const char *end) {
    output_separator found;
    kept->held_size = 0;
    for (const char *next; (next = memchr(at, OUTPUT_SEPARATOR[0], (size_t)(end - at)));) {
        size_t size = MIN((size_t)(end - next), sizeof found);
        bool matches = memcmp(next, OUTPUT_SEPARATOR, MIN(size, sizeof found.magic)) == 0;
        keep(kept, at, (size_t)(next - at) + !matches);
        at = next + (matches ? size : 1);
        if (matches && size == sizeof found) {
            memcpy(&found, next, size);
            tie_to_step(kept, found.step);
        } else if (matches) {
            memcpy(kept->held, next, size);
            kept->held_size = size;
        }
    }
    keep(kept, at, (size_t)(end - at));
}

bool capture_read(capture *kept, int pipe) {
    char buffer[READ_BYTES];
    char *into = mempcpy(buffer, kept->held, kept->held_size);
    ssize_t size = read(pipe, into, sizeof buffer - kept->held_size);
    if (size > 0) {
        split_at_separators(kept, buffer, into + size);
    }
    return size > 0;
}

/* A plugin can forge a separator, so the steps are held to their order and to the match's length.
 */
static void write_kept(capture *kept, int64_t last_step, FILE *out, FILE *records) {
    int64_t step = 0;
    long recorded = 0;
    for (size_t offset = 0; offset < kept->total; offset++) {
        size_t left_out = offset == CAPTURE_HEAD_BYTES ? next_kept(kept, offset) - offset : 0;
        offset += left_out;
        int64_t own = MIN(kept->steps[slot_of(offset)], last_step);
        if (own > step && offset > 0) {
            printed_write_record(records, step, (size_t)(ftell(out) - recorded));
            recorded = ftell(out);
        }
        step = MAX(step, own);
        if (left_out) {
            fprintf(out, "\n[... %zu bytes left out ...]\n", left_out);
            data_scanner_flush(&kept->data, out);
        }
        putc_unlocked(kept->bytes[slot_of(offset)], out);
    }
    printed_write_record(records, step, (size_t)(ftell(out) - recorded));
}

desc_bytes capture_take_by_step(capture *kept, int64_t last_step, desc_bytes *output_steps) {
    keep(kept, kept->held, kept->held_size);
    if (kept->total == 0) {
        *output_steps = (desc_bytes){string_copy(""), 0};
        return (desc_bytes){string_copy(""), 0};
    }
    tie_to_step(kept, (uint32_t)last_step);
    desc_bytes text;
    FILE *out = must(open_memstream(&text.data, &text.size));
    FILE *records = must(open_memstream(&output_steps->data, &output_steps->size));
    write_kept(kept, last_step, out, records);
    fclose(records);
    fclose(out);
    data_scanner_flush(&kept->data, NULL);
    kept->total = kept->tied = kept->held_size = 0;
    return text;
}

desc_bytes capture_take(capture *kept) {
    desc_bytes unused;
    desc_bytes text = capture_take_by_step(kept, 0, &unused);
    free(unused.data);
    return text;
}
