#include "core/formats/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/formats/utf8.h"

enum { BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD, DOS_END_OF_FILE = 0x1A };

typedef enum encoding { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

typedef struct source {
    const uint8_t *at, *end;
    encoding encoding;
} source;

/* Without a mark, UTF-16 shows by the zero halves of its first two characters. */
static encoding guess_encoding(const uint8_t *bytes, size_t size) {
    if (size < 2 || size % 2 != 0) {
        return UTF8;
    }
    bool two = size >= 4;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (two && bytes[0] && !bytes[1] && !bytes[3])) {
        return UTF16_LITTLE;
    }
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (two && bytes[1] && !bytes[0] && !bytes[2])) {
        return UTF16_BIG;
    }
    return UTF8;
}

static uint32_t unit_at(const source *in) {
    int high = in->encoding == UTF16_LITTLE;
    return (uint32_t)in->at[high] << 8 | in->at[!high];
}

static uint32_t take_utf16(source *in) {
    uint32_t first = unit_at(in);
    in->at += 2;
    if (first >> 11 != 0xD800 >> 11) {
        return first;
    }
    if (first >= 0xDC00 || in->at == in->end || unit_at(in) >> 10 != 0xDC00 >> 10) {
        return REPLACEMENT;
    }
    uint32_t second = unit_at(in);
    in->at += 2;
    return 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
}

/* Windows-1252 is Latin-1 but for these 32 bytes, which hold its quotes and dashes. */
static uint32_t from_windows_1252(uint8_t byte) {
    static const uint16_t upper[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? upper[byte - 0x80] : byte;
}

static uint32_t take_character(source *in) {
    if (in->encoding != UTF8) {
        return take_utf16(in);
    }
    uint32_t character = *in->at;
    size_t length = 1;
    if (character >= 0x80) {
        length = desc_utf8_decode((const char *)in->at, (size_t)(in->end - in->at), &character);
    }
    if (length == 0) {
        return from_windows_1252(*in->at++);
    }
    in->at += length;
    return character;
}

static bool is_binary(uint32_t character) {
    return character < '\a' || (character > '\r' && character < ' ' && character != '\033');
}

/* How many bytes at the start need no converting: printable ASCII and newlines. */
static size_t plain_run(const uint8_t *at, const uint8_t *end, long *lines) {
    const uint8_t *start = at;
    long newlines = 0;
    for (; at < end && ((*at >= ' ' && *at < 0x80) || *at == '\n'); at++) {
        newlines += *at == '\n';
    }
    *lines += newlines;
    return (size_t)(at - start);
}

/* With `out` NULL, only checks and measures, so that a refused file costs no memory. */
static bool convert(source in, desc_text *text, char *out, desc_error *error) {
    char scratch[DESC_UTF8_MAX];
    size_t size = 0;
    long line = 1;
    for (uint32_t before = 0, now; in.at < in.end; before = now) {
        size_t run = in.encoding == UTF8 && before != '\r' ? plain_run(in.at, in.end, &line) : 0;
        if (run > 0) {
            if (out) {
                memcpy(out + size, in.at, run);
            }
            size += run;
            in.at += run;
            now = in.at[-1];
            continue;
        }
        now = take_character(&in);
        if (now == BYTE_ORDER_MARK || (now == '\n' && before == '\r') ||
            (now == DOS_END_OF_FILE && in.at == in.end)) {
            continue;
        }
        if (is_binary(now)) {
            return desc_fail_at(error, text->name, line, 0,
                                "this is binary data (byte 0x%02X), not text; save the file as "
                                "plain text",
                                (unsigned)now);
        }
        uint32_t kept = now == '\r' ? '\n' : now;
        char *to = out ? out + size : scratch;
        line += kept == '\n';
        *to = (char)kept;
        size += kept < 0x80 ? 1 : desc_utf8_encode(kept, to);
    }
    text->size = size;
    return true;
}

bool desc_text_decode(const char *name, const void *bytes, size_t size, desc_text *text,
                      desc_error *error) {
    source in = {bytes, (const uint8_t *)bytes + size, guess_encoding(bytes, size)};
    *text = (desc_text){.name = name};
    if (!convert(in, text, NULL, error)) {
        return false;
    }
    text->data = calloc(text->size + 1, 1);
    return text->data ? convert(in, text, text->data, error) : desc_fail_memory(error);
}

bool desc_text_read(const char *path, size_t limit, desc_text *text, desc_error *error) {
    desc_bytes bytes;
    *text = (desc_text){.name = path};
    if (!desc_file_read(path, limit, &bytes, error)) {
        return false;
    }
    const uint8_t *start = (const uint8_t *)bytes.data;
    long unused = 0;
    if (plain_run(start, start + bytes.size, &unused) == bytes.size) { /* no second copy needed */
        *text = (desc_text){path, bytes.data, bytes.size};
        return true;
    }
    bool ok = desc_text_decode(path, bytes.data, bytes.size, text, error);
    free(bytes.data);
    return ok;
}

void desc_text_free(desc_text *text) {
    free(text->data);
    text->data = NULL;
    text->size = 0;
}

static bool is_ascii_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

/* Text copied from a web page is padded with these. */
static bool is_no_break_space(const char *at) {
    return at[0] == '\xC2' && at[1] == '\xA0';
}

static void trim(desc_line *line) {
    while (line->length > 0 && (is_ascii_blank(*line->start) || is_no_break_space(line->start))) {
        size_t width = is_ascii_blank(*line->start) ? 1 : 2;
        line->start += width;
        line->length -= width;
        line->column++;
    }
    for (;;) {
        const char *end = line->start + line->length;
        if (line->length >= 1 && is_ascii_blank(end[-1])) {
            line->length -= 1;
        } else if (line->length >= 2 && is_no_break_space(end - 2)) {
            line->length -= 2;
        } else {
            return;
        }
    }
}

bool desc_text_next(const desc_text *text, desc_line *line) {
    while (line->next < text->size) {
        line->start = text->data + line->next;
        const char *end = memchr(line->start, '\n', text->size - line->next);
        line->length = end ? (size_t)(end - line->start) : text->size - line->next;
        line->next += line->length + 1;
        line->number++;
        line->column = 1;
        trim(line);
        if (line->length > 0) {
            return true;
        }
    }
    return false;
}

const char *desc_character_name_of(const char *at, desc_character_name *name) {
    uint32_t character = (uint8_t)*at;
    size_t length = desc_utf8_decode(at, strnlen(at, DESC_UTF8_MAX), &character);
    if (character == ' ' || character == '\t') {
        snprintf(name->text, sizeof name->text, "a %s", character == ' ' ? "space" : "tab");
    } else if (character > ' ' && character < 0x7F) {
        snprintf(name->text, sizeof name->text, "'%c'", *at);
    } else if (length > 1 && character > 0xA0) {
        snprintf(name->text, sizeof name->text, "'%.*s' (U+%04X)", (int)length, at, character);
    } else {
        snprintf(name->text, sizeof name->text, "U+%04X", character);
    }
    return name->text;
}
