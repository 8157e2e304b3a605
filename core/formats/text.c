#include "core/formats/text.h"

#include <iconv.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UTF8_MARK "\xEF\xBB\xBF"
#define UTF32 (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "UTF-32BE" : "UTF-32LE")

enum { DOS_END_OF_FILE = 0x1A, UTF8_MAX = 4 };
enum { MAX_GROWTH = 3 }; /* the euro sign is one byte in Windows-1252, and three in UTF-8 */

/* Returns the bytes written to `out`, or -1 unless all of `in` is valid and fits. */
static ptrdiff_t convert(const char *from, const char *in, size_t size, const char *to, void *out,
                         size_t room) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        return -1;
    }
    char *end = out;
    iconv(converter, (char **)&in, &size, &end, &room);
    iconv_close(converter);
    return size == 0 ? end - (char *)out : -1;
}

static bool starts_with(const char *bytes, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

static const char *after_non_ascii_line(const char *at, const char *end) {
    while (at < end && (uint8_t)*at < 0x80) {
        at++;
    }
    const char *newline = memchr(at, '\n', (size_t)(end - at));
    return newline ? newline + 1 : end;
}

/* UTF-16 says so by its mark. Otherwise each line is UTF-8 or else Windows-1252, so that a comment
 * added in one editor does not change the names that were typed in another. Latin-1 has the five
 * bytes that Windows-1252 leaves out. */
static ptrdiff_t to_utf8(const char *bytes, size_t size, char *out, size_t room) {
    static const char *const unmarked[] = {"UTF-8", "WINDOWS-1252", "ISO-8859-1"};
    if (starts_with(bytes, size, "\xFF\xFE") || starts_with(bytes, size, "\xFE\xFF")) {
        return convert("UTF-16", bytes, size, "UTF-8", out, room);
    }
    size_t mark = starts_with(bytes, size, UTF8_MARK) ? strlen(UTF8_MARK) : 0, used = 0;
    for (const char *line = bytes + mark, *end = bytes + size, *next; line < end; line = next) {
        next = after_non_ascii_line(line, end);
        ptrdiff_t written = -1;
        for (size_t i = 0; written < 0 && i < sizeof unmarked / sizeof *unmarked; i++) {
            written =
                convert(unmarked[i], line, (size_t)(next - line), "UTF-8", out + used, room - used);
        }
        if (written < 0) {
            return -1;
        }
        used += (size_t)written;
    }
    return (ptrdiff_t)used;
}

static bool is_binary(uint8_t byte) {
    return byte < '\a' || (byte > '\r' && byte < ' ' && byte != '\033');
}

/* Ends each line with "\n", and drops the marks that joining files leaves inside one. */
static bool normalise(desc_text *text, desc_error *error) {
    char *out = text->data, *end = out + text->size;
    end -= end > out && end[-1] == DOS_END_OF_FILE;
    long line = 1;
    for (const char *at = out; at < end; at++) {
        if (is_binary((uint8_t)*at)) {
            return desc_fail_at(error, text->name, line, 0,
                                "this is binary data (byte 0x%02X) or UTF-16 without a byte-order "
                                "mark; save the file as plain text in UTF-8",
                                (unsigned)*at);
        }
        if (*at == '\r' || *at == '\n') {
            at += starts_with(at, (size_t)(end - at), "\r\n");
            *out++ = '\n';
            line++;
        } else if (starts_with(at, (size_t)(end - at), UTF8_MARK)) {
            at += strlen(UTF8_MARK) - 1;
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    text->size = (size_t)(out - text->data);
    return true;
}

bool desc_text_decode(const char *name, const void *bytes, size_t size, desc_text *text,
                      desc_error *error) {
    *text = (desc_text){.name = name, .data = malloc(MAX_GROWTH * size + 1)};
    if (!text->data) {
        return desc_fail_memory(error);
    }
    ptrdiff_t written = to_utf8(bytes, size, text->data, MAX_GROWTH * size);
    text->size = (size_t)written;
    bool ok = written >= 0 ? normalise(text, error)
                           : desc_fail_at(error, name, 0, 0,
                                          "cannot read it as UTF-16, which its first bytes say it "
                                          "is; save the file as plain text in UTF-8");
    if (!ok) {
        desc_text_free(text);
    }
    return ok;
}

bool desc_text_read(const char *path, size_t limit, desc_text *text, desc_error *error) {
    desc_bytes bytes;
    *text = (desc_text){.name = path};
    bool ok = desc_file_read(path, limit, &bytes, error) &&
              desc_text_decode(path, bytes.data, bytes.size, text, error);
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
    size_t length = 1;
    while (length < UTF8_MAX && (at[length] & 0xC0) == 0x80) {
        length++;
    }
    convert("UTF-8", at, length, UTF32, &character, sizeof character);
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
