#include "core/formats/text.h"

#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD, DOS_END_OF_FILE = 0x1A };
enum { CHUNK = 1024, UTF8_MAX = 4 };

#define UTF32 (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "UTF-32BE" : "UTF-32LE")

typedef struct source {
    const char *at, *end;
    bool is_utf16;
    iconv_t decoder, stray_decoder, encoder;
} source;

/* Without a mark, UTF-16 shows by the zero halves of its first two characters. */
static const char *guess_encoding(const uint8_t *bytes, size_t size) {
    if (size < 2 || size % 2 != 0) {
        return "UTF-8";
    }
    bool two = size >= 4;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (two && bytes[0] && !bytes[1] && !bytes[3])) {
        return "UTF-16LE";
    }
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (two && bytes[1] && !bytes[0] && !bytes[2])) {
        return "UTF-16BE";
    }
    return "UTF-8";
}

static bool is_open(iconv_t converter) {
    return (intptr_t)converter != -1;
}

/* Converts as much as is valid and fits, moves `*in` past it, and returns the bytes written. */
static size_t recode(iconv_t converter, const char **in, size_t size, void *out, size_t room) {
    char *to = out;
    iconv(converter, (char **)in, &size, &to, &room);
    return (size_t)(to - (char *)out);
}

/* Returns how many, at least one. A byte that is not UTF-8 is read as Windows-1252. */
static size_t take_characters(source *in, uint32_t out[CHUNK]) {
    size_t left = (size_t)(in->end - in->at);
    size_t size =
        recode(in->decoder, &in->at, left < CHUNK ? left : CHUNK, out, CHUNK * sizeof *out);
    if (size > 0) {
        return size / sizeof *out;
    }
    const char *stray = in->at;
    in->at += in->is_utf16 ? 2 : 1;
    if (in->is_utf16 || !recode(in->stray_decoder, &stray, 1, out, sizeof *out)) {
        *out = REPLACEMENT;
    }
    return 1;
}

static bool is_binary(uint32_t character) {
    return character < '\a' || (character > '\r' && character < ' ' && character != '\033');
}

/* Printable ASCII, tabs and line ends need no converting. */
static bool is_plain(const uint8_t *at, size_t size) {
    const uint8_t *end = at + size;
    while (at < end && ((*at >= ' ' && *at < 0x80) || *at == '\n' || *at == '\r' || *at == '\t')) {
        at++;
    }
    return at == end;
}

/* Copies plain text with "\n" for each line end. `text->data` may be `in` itself. */
static void copy_lines(const char *in, size_t size, desc_text *text) {
    char *out = text->data;
    for (const char *end = in + size; in < end;) {
        const char *cr = memchr(in, '\r', (size_t)(end - in));
        size_t length = (size_t)((cr ? cr : end) - in);
        out = (char *)memmove(out, in, length) + length;
        in += length + (cr != NULL);
        if (cr && (in == end || *in != '\n')) {
            *out++ = '\n';
        }
    }
    *out = '\0';
    text->size = (size_t)(out - text->data);
}

/* With `out` NULL, only checks and measures, so that a refused file costs no memory. */
static bool convert(source in, desc_text *text, char *out, desc_error *error) {
    uint32_t chunk[CHUNK], before = 0;
    char scratch[CHUNK * UTF8_MAX];
    size_t size = 0;
    for (long line = 1; in.at < in.end;) {
        size_t count = take_characters(&in, chunk), kept = 0;
        count -= in.at == in.end && chunk[count - 1] == DOS_END_OF_FILE;
        for (size_t i = 0; i < count; i++) {
            uint32_t now = chunk[i];
            if (is_binary(now)) {
                return desc_fail_at(error, text->name, line, 0,
                                    "this is binary data (byte 0x%02X), not text; save the file as "
                                    "plain text",
                                    (unsigned)now);
            }
            if (now != BYTE_ORDER_MARK && !(now == '\n' && before == '\r')) {
                chunk[kept++] = now == '\r' ? '\n' : now;
                line += now == '\r' || now == '\n';
            }
            before = now;
        }
        const char *from = (const char *)chunk;
        size += recode(in.encoder, &from, kept * sizeof *chunk, out ? out + size : scratch,
                       out ? text->size - size : sizeof scratch);
    }
    text->size = size;
    return true;
}

static void close_converter(iconv_t converter) {
    if (is_open(converter)) {
        iconv_close(converter);
    }
}

bool desc_text_decode(const char *name, const void *bytes, size_t size, desc_text *text,
                      desc_error *error) {
    *text = (desc_text){.name = name};
    if (is_plain(bytes, size)) {
        text->data = malloc(size + 1);
        if (text->data) {
            copy_lines(bytes, size, text);
        }
        return text->data || desc_fail_memory(error);
    }
    const char *encoding = guess_encoding(bytes, size);
    source in = {.at = bytes,
                 .end = (const char *)bytes + size,
                 .is_utf16 = strcmp(encoding, "UTF-8") != 0,
                 .decoder = iconv_open(UTF32, encoding),
                 .stray_decoder = iconv_open(UTF32, "WINDOWS-1252"),
                 .encoder = iconv_open("UTF-8", UTF32)};
    bool ok = is_open(in.decoder) && is_open(in.stray_decoder) && is_open(in.encoder)
                  ? convert(in, text, NULL, error)
                  : desc_fail(error, "%s: cannot load the C library's iconv converters", name);
    if (ok) {
        text->data = calloc(text->size + 1, 1);
        ok = text->data ? convert(in, text, text->data, error) : desc_fail_memory(error);
    }
    close_converter(in.decoder);
    close_converter(in.stray_decoder);
    close_converter(in.encoder);
    return ok;
}

bool desc_text_read(const char *path, size_t limit, desc_text *text, desc_error *error) {
    desc_bytes bytes;
    *text = (desc_text){.name = path};
    if (!desc_file_read(path, limit, &bytes, error)) {
        return false;
    }
    if (is_plain((const uint8_t *)bytes.data, bytes.size)) { /* no second copy needed */
        text->data = bytes.data;
        copy_lines(bytes.data, bytes.size, text);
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
    const char *end = at;
    iconv_t decoder = iconv_open(UTF32, "UTF-8");
    if (is_open(decoder)) {
        recode(decoder, &end, strnlen(at, UTF8_MAX), &character, sizeof character);
        iconv_close(decoder);
    }
    size_t length = (size_t)(end - at);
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
