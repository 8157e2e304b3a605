#include "arena/intake/submissions/platform.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "arena/base/console.h"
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

/* A quiz has NAMEUSERID_question where an assignment has the name, and then the question's id. */
static void recognise_quiz(platform_name *parts) {
    static const char ending[] = "_question";
    char *name = parts->student;
    size_t end = strlen(name) > strlen(ending) ? strlen(name) - strlen(ending) : 0, start = end;
    while (start > 1 && strchr(DIGITS, name[start - 1])) {
        start--;
    }
    if (start < end && strcmp(name + end, ending) == 0) {
        free(parts->id);
        parts->id = bytes_copy(name + start, end - start);
        parts->lateness = LATENESS_UNKNOWN;
        name[start] = '\0';
    }
}

/* NAME_[LATE_]USERID_FILE, where the name has `least` bytes or more, and is as short as can be. */
static bool parse_named_canvas(const char *name, size_t least, platform_name *parts) {
    for (const char *end = name + least - 1; *end && (end = strchr(end + 1, '_'));) {
        const char *late = after(end, "_LATE_"), *id = late ? late : end + 1;
        const char *file = after_number(id);
        if (file && parse_canvas_file(file, parts)) {
            parts->student = bytes_copy(name, (size_t)(end - name));
            parts->id = bytes_copy(id, strspn(id, DIGITS));
            parts->lateness = late ? LATENESS_LATE : LATENESS_ON_TIME;
            recognise_quiz(parts);
            return true;
        }
    }
    return false;
}

static bool parse_canvas(const char *name, platform_name *parts) {
    return !name_is_of_blackboard(name) &&
           (parse_anonymous_canvas(name, parts) || parse_named_canvas(name, 1, parts));
}

/* The reading in which what seems to be the id is the end of a group's name. A file's id has no
 * leading zero, and is never so small as the number of an exercise. Zeroed if there is none. */
static void parse_as_group(const upload *each, platform_name *group) {
    enum { LEAST_FILE_ID = 100 };
    const platform_name *first = &each->parts;
    char *name = string_format("%s_%s", first->student, first->id);
    const char *whole = path_name(each->path), *id = after(whole, name);
    *group = (platform_name){0};
    bool parses = id && *id == '_' && *first->own_name != '0' &&
                  parse_named_canvas(whole, strlen(name), group) &&
                  strcmp(group->student, name) == 0 &&
                  (group->upload == 0 || group->upload >= LEAST_FILE_ID);
    if (!parses) {
        platform_name_free(group);
        *group = (platform_name){0};
    }
    free(name);
}

static bool is_same_student(const platform_name *a, const platform_name *b) {
    return strcmp(a->id, b->id) == 0 && strcmp(a->student, b->student) == 0;
}

static double distance(long long a, long long b) {
    return fabs(log((double)a / (double)b));
}

/* `groups` has each upload's other reading, if it has one. An id has one name, a file's id comes
 * once, and files that were handed in for one assignment have ids that are near each other. */
static bool is_of_group(const upload *uploads, const platform_name *groups, size_t count,
                        size_t own) {
    const platform_name *person = &uploads[own].parts, *group = &groups[own];
    bool is_refuted = group->upload == 0;
    double as_person = INFINITY, as_group = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const platform_name *other = &uploads[i].parts;
        bool is_certain = !groups[i].id;
        if (is_certain && (is_same_student(other, person) || is_same_student(other, group))) {
            return is_same_student(other, group);
        }
        if (is_certain && other->upload > 0 && group->upload > 0) {
            as_person = fmin(as_person, distance(other->upload, person->upload));
            as_group = fmin(as_group, distance(other->upload, group->upload));
        }
        bool has_id = strcmp(other->id, person->id) == 0;
        is_refuted |=
            i != own &&
            (other->upload == person->upload || (has_id && !is_same_student(other, person)) ||
             (has_id && !is_certain && strcmp(groups[i].own_name, group->own_name) == 0));
    }
    if (is_refuted) {
        return true;
    }
    bool found =
        as_group != as_person ? as_group < as_person : strlen(person->id) + 2 <= strlen(group->id);
    const platform_name *taken = found ? group : person;
    console_note("desc: %s can be read in two ways; it is taken as the file %s of %s, id %s",
                 path_name(uploads[own].path), taken->own_name, taken->student, taken->id);
    return found;
}

void canvas_find_groups(upload *uploads, size_t count) {
    platform_name *groups = allocate(count, sizeof *groups);
    bool *is_group = allocate(count, sizeof *is_group);
    for (size_t i = 0; i < count; i++) {
        parse_as_group(&uploads[i], &groups[i]);
    }
    for (size_t i = 0; i < count; i++) {
        is_group[i] = groups[i].id && is_of_group(uploads, groups, count, i);
    }
    for (size_t i = 0; i < count; i++) {
        platform_name_free(is_group[i] ? &uploads[i].parts : &groups[i]);
        uploads[i].parts = is_group[i] ? groups[i] : uploads[i].parts;
    }
    free(is_group);
    free(groups);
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

/* submission_ID. Until the metadata says more, that is also the student's name and id. */
static bool parse_gradescope(const char *name, platform_name *parts) {
    const char *id = after(name, "submission_");
    if (!id || !*id || id[strspn(id, DIGITS)]) {
        return false;
    }
    *parts = (platform_name){string_copy(name), string_copy(name), .upload = strtoll(id, NULL, 10),
                             .own_name = string_copy("")};
    return true;
}

bool platform_parse(layout form, const char *name, platform_name *parts) {
    *parts = (platform_name){0};
    return name[0] != '.' &&
           (form == LAYOUT_CANVAS   ? parse_canvas(name, parts)
            : form == LAYOUT_MOODLE ? parse_moodle(name, parts)
                                    : form == LAYOUT_GRADESCOPE && parse_gradescope(name, parts));
}

void platform_name_free(platform_name *parts) {
    free(parts->student);
    free(parts->id);
    free(parts->own_name);
    free(parts->team);
}

void upload_list_free(upload_list *all) {
    for (size_t i = 0; i < all->count; i++) {
        free(all->items[i].path);
        platform_name_free(&all->items[i].parts);
    }
    free(all->items);
    *all = (upload_list){0};
}

bool platform_has_form(layout form, const char *name) {
    platform_name parts;
    bool parses = platform_parse(form, name, &parts);
    platform_name_free(&parts);
    return parses;
}

layout platform_of(const char *name) {
    return strcmp(name, GRADESCOPE_METADATA) == 0   ? LAYOUT_GRADESCOPE
           : platform_has_form(LAYOUT_MOODLE, name) ? LAYOUT_MOODLE
           : platform_has_form(LAYOUT_CANVAS, name) ? LAYOUT_CANVAS
                                                    : LAYOUT_PLAIN;
}

bool name_is_of_blackboard(const char *name) {
    return fnmatch("?*_?*_attempt_[12]*-*-*-*-*-[0-5][0-9][._]*", name, 0) == 0;
}

/* ---- Second copies ---- */

/* The length of the mark of a copy that ends at `end`, or 0. In a pattern, 9 stands for a digit and
 * f for a hexadecimal one. */
static size_t copy_mark_length(const char *name, const char *end) {
    static const char *const marks[] = {
        "-ffffffff-ffff-ffff-ffff-ffffffffffff", "-9", "-99", " (9)", " (99)", "(9)", "(99)"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        size_t length = strlen(marks[i]);
        bool fits = (size_t)(end - name) > length;
        for (size_t k = 0; fits && k < length; k++) {
            char wanted = marks[i][k], got = (end - length)[k];
            fits = wanted == '9'   ? strchr(DIGITS, got) != NULL
                   : wanted == 'f' ? strchr(DIGITS "abcdef", got) != NULL
                                   : wanted == got;
        }
        if (fits) {
            return length;
        }
    }
    return 0;
}

/* The mark goes before the first dot or the last, or at the end of a name without one. */
char *name_before_copy(const char *name) {
    const char *ends[] = {strchrnul(name, '.'), strrchr(name, '.')};
    for (size_t i = 0; i < COUNT_OF(ends) && ends[i]; i++) {
        size_t length = copy_mark_length(name, ends[i]);
        if (length > 0) {
            return string_format("%.*s%s", (int)(ends[i] - length - name), name, ends[i]);
        }
    }
    return NULL;
}

char *name_without_copy_number(const char *name) {
    char *before = name_before_copy(name);
    char *plain = before ? name_without_copy_number(before) : string_copy(name);
    free(before);
    return plain;
}

bool name_is_copy_of(const char *name, const char *original) {
    char *before = name_before_copy(name);
    bool found = before && (strcmp(before, original) == 0 || name_is_copy_of(before, original));
    free(before);
    return found;
}
