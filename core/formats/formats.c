#include "core/formats/formats.h"

#include <string.h>

bool desc_format_next(const desc_text *text, desc_line *line) {
    while (desc_text_next(text, line)) {
        if (line->start[0] != ';' && line->start[0] != '#') {
            return true;
        }
    }
    return false;
}

static size_t blank_width(const char *at) {
    return *at == ' ' || *at == '\t' ? 1 : at[0] == '\xC2' && at[1] == '\xA0' ? 2 : 0;
}

bool desc_word_next(const desc_line *line, desc_word *word) {
    const char *end = line->start + line->length;
    const char *at = word->start ? word->start + word->length : line->start;
    while (at < end && blank_width(at) > 0) {
        at += blank_width(at);
    }
    word->start = at;
    while (at < end && blank_width(at) == 0) {
        at++;
    }
    word->length = (size_t)(at - word->start);
    return word->length > 0;
}

/* Not strncasecmp, whose answer depends on the locale. */
bool desc_word_is(desc_word word, const char *lower_case) {
    if (word.length != strlen(lower_case)) {
        return false;
    }
    for (size_t i = 0; i < word.length; i++) {
        char c = word.start[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != lower_case[i]) {
            return false;
        }
    }
    return true;
}

bool desc_word_number(desc_word word, int32_t max, int32_t *number) {
    int64_t value = 0;
    for (size_t i = 0; i < word.length; i++) {
        value = value * 10 + (word.start[i] - '0');
        if (word.start[i] < '0' || word.start[i] > '9' || value > max) {
            return false;
        }
    }
    *number = (int32_t)value;
    return word.length > 0;
}

int desc_word_shown(desc_word word) {
    size_t shown = word.length < 40 ? word.length : 40;
    while (shown > 0 && shown < word.length && (word.start[shown] & 0xC0) == 0x80) {
        shown--; /* not in the middle of a character */
    }
    return (int)shown;
}
