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

competitor competitor_copy(const competitor *who) {
    return (competitor){who->id,
                        who->kind,
                        string_copy_or_null(who->name),
                        string_copy_or_null(who->location),
                        string_copy_or_null(who->platform),
                        string_copy_or_null(who->student_id)};
}

void competitor_free(competitor *who) {
    free(who->name);
    free(who->location);
    free(who->platform);
    free(who->student_id);
    *who = (competitor){0};
}
