/* The submissions in a folder or an archive of other people's work. */
#pragma once

#include "arena/intake/submissions/students.h"

/* An archive that holds one entrant's work, or that cannot be opened under the plain layout, is
 * itself the only member. Free `found` even after a failure. */
bool class_read(const char *path, const submission_build *how, class_list *found,
                desc_error *error);

/* Whether it is one student's file or folder out of a download. `path` has no slash at its end. */
bool class_is_upload(const char *path, const submission_build *how);
/* Whether it is a file that a class's folder would pass over. */
bool class_is_stray(const char *path);

/* Reads only the entries of the folder that have these `names`. An upload brings along what its
 * student had handed in by then. */
bool class_read_part(const char *path, const string_list *names, const submission_build *how,
                     class_list *found, desc_error *error);

void class_free(class_list *found);
