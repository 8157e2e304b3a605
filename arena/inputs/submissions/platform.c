#include "arena/inputs/submissions/platform.h"

#include <string.h>
#include <strings.h>

#include "arena/base/path.h"

#define DIGITS "0123456789"

/* What follows `prefix`, or NULL. */
static const char *after(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* What follows digits and an underscore, or NULL. */
static const char *after_number(const char *text) {
    size_t digits = strspn(text, DIGITS);
    return digits > 0 ? after(text + digits, "_") : NULL;
}

/* FILEID_ORIGINAL, or the page that stands for an entry that is no file. */
static bool parse_canvas_file(const char *text, platform_name *parts) {
    bool is_page = strcmp(text, "text.html") == 0 || strcmp(text, "link.html") == 0;
    const char *own = is_page ? text : after_number(text);
    if (!own || !own[strspn(own, ".")]) {
        return false;
    }
    parts->upload = strtoll(text, NULL, 10);
    parts->own_name = string_copy(own);
    return true;
}

/* [LATE_]anon_ID_FILE, where the id may have letters. */
static bool parse_anonymous_canvas(const char *name, platform_name *parts) {
    const char *late = after(name, "LATE_"), *id = after(late ? late : name, "anon_");
    const char *late_too = id ? after(id, "LATE_") : NULL;
    id = late_too ? late_too : id;
    const char *end = id ? strchr(id, '_') : NULL;
    if (!end || end == id || !parse_canvas_file(end + 1, parts)) {
        return false;
    }
    parts->id = bytes_copy(id, (size_t)(end - id));
    parts->student = string_format("anon-%s", parts->id);
    parts->lateness = late || late_too ? LATENESS_LATE : LATENESS_ON_TIME;
    return true;
}

/* NAME_[LATE_]USERID_FILE. A name may have underscores, but none on both sides of a number. */
static bool parse_canvas(const char *name, platform_name *parts) {
    if (parse_anonymous_canvas(name, parts)) {
        return true;
    }
    for (const char *end = name; *end && (end = strchr(end + 1, '_'));) {
        const char *late = after(end, "_LATE_"), *id = late ? late : end + 1;
        const char *file = after_number(id);
        if (file && parse_canvas_file(file, parts)) {
            parts->student = bytes_copy(name, (size_t)(end - name));
            parts->id = bytes_copy(id, strspn(id, DIGITS));
            parts->lateness = late ? LATENESS_LATE : LATENESS_ON_TIME;
            return true;
        }
    }
    return false;
}

/* FULL NAME_ID_assignsubmission_KIND_, and in a download without folders the file's name then. */
static bool parse_moodle(const char *name, platform_name *parts) {
    static const char middle[] = "_assignsubmission_";
    const char *end = strstr(name, middle);
    const char *id = end ? memrchr(name, '_', (size_t)(end - name)) : NULL;
    if (!id || id == name || after_number(id + 1) != end + 1) {
        return false;
    }
    const char *kind = end + strlen(middle), *own = kind + strcspn(kind, "_");
    own += *own == '_';
    parts->student = bytes_copy(name, (size_t)(id - name));
    parts->id = bytes_copy(id + 1, (size_t)(end - id - 1));
    parts->own_name = own[strspn(own, ".")] ? string_copy(own)
                      : after(kind, "file") ? string_copy("")
                                            : bytes_copy(kind, strcspn(kind, "_"));
    return true;
}

bool platform_parse(layout form, const char *name, platform_name *parts) {
    *parts = (platform_name){0};
    return form == LAYOUT_CANVAS ? parse_canvas(name, parts)
                                 : form == LAYOUT_MOODLE && parse_moodle(name, parts);
}

void platform_name_free(platform_name *parts) {
    free(parts->student);
    free(parts->id);
    free(parts->own_name);
}

layout platform_of(const char *name) {
    for (layout form = LAYOUT_COUNT - 1; form > LAYOUT_PLAIN; form--) {
        platform_name parts;
        if (platform_parse(form, name, &parts)) {
            platform_name_free(&parts);
            return form;
        }
    }
    return LAYOUT_PLAIN;
}

/* Where such a number starts at the end of the first `length` bytes, or else `length`. */
static size_t copy_number_start(const char *name, size_t length) {
    bool in_brackets = length > 0 && name[length - 1] == ')';
    size_t end = length - in_brackets, start = end;
    while (start > 0 && strchr(DIGITS, name[start - 1])) {
        start--;
    }
    if (start == end || start < 2 || name[start - 1] != (in_brackets ? '(' : '-')) {
        return length;
    }
    return start - 1 - (name[start - 2] == ' ');
}

char *name_without_copy_number(const char *name) {
    char *stem = path_stem(name);
    size_t length = strlen(stem);
    for (size_t start; (start = copy_number_start(name, length)) < length;) {
        length = start;
    }
    char *plain = string_format("%.*s%s", (int)length, name, name + strlen(stem));
    free(stem);
    return plain;
}
