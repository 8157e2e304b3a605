#include "arena/inputs/config/scale.h"

#include <ctype.h>
#include <string.h>

#include "arena/base/value.h"

#define EXAMPLE "as in scale = idle 0, bfs 60, planner 100"

/* The mark is the last word, since a name may have blanks in it. */
static bool add_anchor(mark_scale *scale, const char *item, desc_error *error) {
    const char *number = item + strlen(item);
    while (number > item && !isblank((unsigned char)number[-1])) {
        number--;
    }
    const char *name_end = number;
    while (name_end > item && isblank((unsigned char)name_end[-1])) {
        name_end--;
    }
    if (name_end == item) {
        return desc_fail(error, "'%.80s' is not a name and a mark, " EXAMPLE, item);
    }
    scale_anchor *added = APPEND(scale->anchors, scale->count);
    added->name = bytes_copy(item, (size_t)(name_end - item));
    for (const scale_anchor *earlier = scale->anchors; earlier < added; earlier++) {
        if (strcmp(earlier->name, added->name) == 0) {
            return desc_fail(error, "%.80s has two marks; keep one", added->name);
        }
    }
    return parse_real(number, 0, MAX_MARK, &added->mark, error) ||
           desc_fail(error, "the mark of %.80s: %s", added->name, error->message);
}

bool scale_parse(mark_scale *scale, const string_list *items, desc_error *error) {
    scale_free(scale);
    scale->is_set = true;
    bool ok = items->count <= MAX_ANCHORS ||
              desc_fail(error, "this list is too long; the limit is %d items", MAX_ANCHORS);
    for (size_t i = 0; ok && i < items->count; i++) {
        ok = add_anchor(scale, items->items[i], error);
    }
    ok = ok && (scale->count != 1 ||
                desc_fail(error, "a line needs two entrants, with commas between, " EXAMPLE));
    return ok || desc_fail(error, "scale: %s", error->message);
}

char *scale_to_lines(const mark_scale *scale) {
    char *lines = string_copy("");
    for (size_t i = 0; i < scale->count; i++) {
        string_append(&lines, "%s%s %s", i ? "\n" : "", scale->anchors[i].name,
                      format_real(scale->anchors[i].mark).text);
    }
    return lines;
}

bool scale_from_lines(mark_scale *scale, const char *lines, desc_error *error) {
    string_list items = {0};
    for (const char *line = lines; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        string_list_add(&items, bytes_copy(line, length));
        line += length;
    }
    bool ok = scale_parse(scale, &items, error);
    string_list_free(&items);
    return ok;
}

void scale_free(mark_scale *scale) {
    for (size_t i = 0; i < scale->count; i++) {
        free(scale->anchors[i].name);
    }
    free(scale->anchors);
    *scale = (mark_scale){0};
}
