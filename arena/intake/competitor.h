/* Who competes. Names are only shown: it is the key that tells two competitors apart. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum competitor_kind {
    COMPETITOR_FILE,    /* or a folder; known by its location */
    COMPETITOR_BUNDLED, /* known by its name */
    COMPETITOR_SECTION, /* a [strategy] section; known by its name */
    COMPETITOR_STUDENT, /* known by platform and id, and in Moodle by name too */
    COMPETITOR_KINDS
} competitor_kind;

extern const char *const competitor_kind_names[COMPETITOR_KINDS];

/* It owns its strings. Those that its kind does not have are NULL. */
typedef struct competitor {
    int64_t id; /* of its row, in the database that it was read from; otherwise 0 */
    competitor_kind kind;
    char *name;
    char *location; /* a full path */
    char *platform, *student_id;
} competitor;

/* Its location, or as in "bundled:bfs", "section:wide", "canvas:1234" and "moodle:71:Ann Lee". The
 * caller frees it. */
char *competitor_key(const competitor *who);
bool competitor_is_same(const competitor *a, const competitor *b);

competitor competitor_copy(const competitor *who);
void competitor_free(competitor *who);
