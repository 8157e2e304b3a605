#include "arena/inputs/compile/mentions.h"

#include <limits.h>
#include <string.h>

#include "arena/inputs/compile/language.h"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The closing quote, or the end of the line if there is none. */
static const char *literal_end(const char *opening) {
    const char *at = opening + 1;
    while (*at && *at != *opening && *at != '\n' && *at != '\r') {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return at;
}

static void note_string(const char *start, size_t length, string_list *names) {
    if (length >= PATH_MAX) {
        return;
    }
    char *text = bytes_copy(start, length);
    const char *incbin = strstr(text, ".incbin");
    const char *inner = incbin ? strchr(incbin, '"') : NULL;
    if (inner) {
        string_list_add(names, bytes_copy(inner + 1, strcspn(inner + 1, "\\")));
    } else if (is_header_name(text)) {
        string_list_add(names, string_copy(text));
    }
    free(text);
}

/* Passes over blanks, a backslash that continues the line, and short comments. */
static const char *skip_blanks(const char *at) {
    enum { LONGEST_COMMENT = 200 };
    for (;;) {
        at += strspn(at, " \t");
        const char *closing = starts_with(at, "/*")
                                  ? memmem(at + 2, strnlen(at + 2, LONGEST_COMMENT), "*/", 2)
                                  : NULL;
        if (closing) {
            at = closing + 2;
        } else if (at[0] == '\\' && (at[1] == '\n' || at[1] == '\r')) {
            at += starts_with(at, "\\\r\n") ? 3 : 2;
        } else {
            return at;
        }
    }
}

/* `at` follows a '#'. Adds the file that an #include or #embed names there; false if it is one of
 * these but spells out no name. */
static bool note_directive(const char *at, string_list *names) {
    at = skip_blanks(at);
    size_t word = strspn(at, "abcdefghijklmnopqrstuvwxyz_");
    if (!starts_with(at, "include") && !starts_with(at, "embed")) {
        return true;
    }
    at = skip_blanks(at + word);
    if (*at != '"' && *at != '<') {
        return false;
    }
    size_t length = strcspn(at + 1, *at == '"' ? "\"\r\n" : "<>\r\n");
    if (length < PATH_MAX) {
        string_list_add(names, bytes_copy(at + 1, length));
    }
    return true;
}

bool mentions_find(const desc_bytes *text, string_list *names) {
    bool is_complete = true;
    for (const char *at = text->data, *end = at + text->size; at < end; at++) {
        if (starts_with(at, "/*")) {
            const char *closing = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
            at = closing ? closing + 1 : end;
        } else if (starts_with(at, "//")) {
            at += strcspn(at, "\r\n") - 1;
        } else if (*at == '"' || *at == '\'') {
            const char *closing = literal_end(at);
            if (*closing == '"') {
                note_string(at + 1, (size_t)(closing - at - 1), names);
            }
            at = closing;
        } else if (*at == '#') {
            is_complete &= note_directive(at + 1, names);
        }
    }
    return is_complete;
}
