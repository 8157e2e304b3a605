/* The submissions in a folder or an archive of other people's work. */
#pragma once

#include "arena/inputs/submissions/submission.h"

typedef struct class_member {
    /* The class's path, then that of a file or folder, or else the student's name. */
    char *path;
    bool is_student; /* of a platform's download; `facts` then has the id */
    submission work;
    submission_facts facts;
} class_member;

typedef struct class_list {
    class_member *members;
    size_t count;
    string_list passed_over; /* paths, as a member's is; a folder's ends in a slash */
} class_list;

/* An archive that holds one entrant's work, or that cannot be opened under the plain layout, is
 * itself the only member. Free `found` even after a failure. */
bool class_read(const char *path, const submission_build *how, class_list *found,
                desc_error *error);
void class_free(class_list *found);
