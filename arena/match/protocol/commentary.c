#include "arena/match/protocol/commentary.h"

#include <string.h>

/* Four bytes of LEB128 hold 28 bits, which is more than any step, row or length. */
enum { NUMBER_MAX_BYTES = 4, REMARK_MAX_BYTES = 1 + 2 * NUMBER_MAX_BYTES + NOTE_MAX_BYTES };

static char *write_number(char *out, uint64_t number) {
    for (int i = 1; i < NUMBER_MAX_BYTES && number >= 0x80; i++, number >>= 7) {
        *out++ = (char)(number | 0x80);
    }
    *out++ = (char)(number & 0x7F);
    return out;
}

/* The length of a note that is cut between two UTF-8 characters. */
static size_t kept_length(const remark *note) {
    size_t length = note->length < NOTE_MAX_BYTES ? note->length : NOTE_MAX_BYTES;
    while (length > 0 && length < note->length && (note->text[length] & 0xC0) == 0x80) {
        length--;
    }
    return length;
}

bool commentary_write(char *buffer, commentary_cursor *at, const remark *added) {
    if (at->offset + REMARK_MAX_BYTES > COMMENTARY_MAX_BYTES) {
        return false;
    }
    char *out = buffer + at->offset;
    *out++ = (char)added->kind;
    out = write_number(out, (uint64_t)(added->step - at->step));
    if (added->kind == REMARK_NOTE) {
        size_t length = kept_length(added);
        out = mempcpy(write_number(out, length), added->text, length);
    } else if (added->kind < REMARK_CLEAR) {
        out = write_number(write_number(out, (uint64_t)added->cell.row), (uint64_t)added->cell.col);
    }
    *at = (commentary_cursor){(size_t)(out - buffer), added->step};
    return true;
}

static bool read_number(const char *bytes, size_t size, size_t *offset, int32_t *number) {
    *number = 0;
    for (int i = 0; i < NUMBER_MAX_BYTES && *offset < size; i++) {
        uint8_t byte = (uint8_t)bytes[(*offset)++];
        *number |= (byte & 0x7F) << 7 * i;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

bool commentary_read(const char *bytes, size_t size, commentary_cursor *at, remark *next) {
    size_t offset = at->offset;
    int32_t moves = 0;
    int32_t length = 0;
    *next = (remark){0};
    bool ok = read_number(bytes, size, &offset, &next->kind) && next->kind <= REMARK_DROPPED &&
              read_number(bytes, size, &offset, &moves);
    if (ok && next->kind == REMARK_NOTE) {
        ok = read_number(bytes, size, &offset, &length) && length <= NOTE_MAX_BYTES &&
             (size_t)length <= size - offset;
    } else if (ok && next->kind < REMARK_CLEAR) {
        ok = read_number(bytes, size, &offset, &next->cell.row) &&
             read_number(bytes, size, &offset, &next->cell.col);
    }
    if (ok) {
        next->step = at->step + moves;
        next->text = bytes + offset;
        next->length = (size_t)length;
        *at = (commentary_cursor){offset + next->length, next->step};
    }
    return ok;
}

int64_t commentary_dropped_from(const char *bytes, size_t size) {
    commentary_cursor at = {0};
    for (remark next; commentary_read(bytes, size, &at, &next);) {
        if (next.kind == REMARK_DROPPED) {
            return next.step + 1;
        }
    }
    return 0;
}

size_t commentary_sound_size(const char *bytes, size_t size, const desc_grid *grid, int64_t steps) {
    commentary_cursor at = {0};
    size_t sound = 0;
    remark next;
    while (commentary_read(bytes, size, &at, &next) && next.step <= steps &&
           desc_grid_contains(grid, next.cell)) {
        sound = at.offset;
    }
    return sound;
}
