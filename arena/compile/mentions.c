#include "arena/compile/mentions.h"

#include <limits.h>
#include <string.h>

#include "arena/base/path.h"

bool is_header_name(const char *name) {
    return path_has_ending(name, ".h") || path_has_ending(name, ".inc") ||
           path_has_ending(name, ".inl") || path_has_ending(name, ".def");
}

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

static void note_string(const char *start, size_t length, bool after_directive,
                        string_list *names) {
    if (length >= PATH_MAX) {
        return;
    }
    char *text = bytes_copy(start, length);
    const char *incbin = strstr(text, ".incbin");
    const char *inner = incbin ? strchr(incbin, '"') : NULL;
    if (inner) {
        string_list_add(names, bytes_copy(inner + 1, strcspn(inner + 1, "\\")));
    } else if (after_directive || is_header_name(text)) {
        string_list_add(names, string_copy(text));
    }
    free(text);
}

void mentions_find(const desc_bytes *text, string_list *names) {
    bool in_directive = false, wants_file = false;
    for (const char *at = text->data, *end = at + text->size; at < end; at++) {
        if (starts_with(at, "/*")) {
            const char *closing = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
            at = closing ? closing + 1 : end;
        } else if (starts_with(at, "//")) {
            at += strcspn(at, "\r\n") - 1;
        } else if (*at == '"' || *at == '\'') {
            const char *closing = literal_end(at);
            if (*closing == '"') {
                note_string(at + 1, (size_t)(closing - at - 1), wants_file, names);
            }
            at = closing;
        } else if (*at == '\n' || *at == '\r' || *at == '#') {
            in_directive = *at == '#';
            wants_file = false;
        } else if (in_directive && (starts_with(at, "include") || starts_with(at, "embed"))) {
            wants_file = true;
        }
    }
}
