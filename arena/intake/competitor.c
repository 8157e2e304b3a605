#include "arena/intake/competitor.h"

#include <string.h>

#include "arena/base/memory.h"

const char *const competitor_kind_names[] = {"file", "bundled", "section", "student"};

char *competitor_key(const competitor *who) {
    if (who->kind == COMPETITOR_FILE) {
        return string_copy(who->location);
    }
    if (who->kind != COMPETITOR_STUDENT) {
        return string_format("%s:%s", competitor_kind_names[who->kind], who->name);
    }
    /* Moodle numbers groups and participants apart, so one id can be two people's. */
    return strcmp(who->platform, "moodle") == 0
               ? string_format("moodle:%s:%s", who->student_id, who->name)
               : string_format("%s:%s", who->platform, who->student_id);
}

bool competitor_is_same(const competitor *a, const competitor *b) {
    char *left = competitor_key(a), *right = competitor_key(b);
    bool same = strcmp(left, right) == 0;
    free(left);
    free(right);
    return same;
}

static char *copy_if_set(const char *text) {
    return text ? string_copy(text) : NULL;
}

competitor competitor_copy(const competitor *who) {
    return (competitor){who->id,
                        who->kind,
                        copy_if_set(who->name),
                        copy_if_set(who->location),
                        copy_if_set(who->platform),
                        copy_if_set(who->student_id)};
}

void competitor_free(competitor *who) {
    free(who->name);
    free(who->location);
    free(who->platform);
    free(who->student_id);
    *who = (competitor){0};
}
