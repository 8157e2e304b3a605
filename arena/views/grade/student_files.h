/* A file or folder for each student, under a name that is safe and no one else's. Bundled
 * strategies get none. */
#pragma once

#include "arena/grade/gradebook.h"
#include "arena/grade/grades.h"

/* NAME.txt for each, in a folder or, if `path` ends in .zip, in an archive. There a student of
 * Moodle's has the name that its upload of feedback files wants. `book` may be NULL. */
bool feedback_write_all(const char *path, const grades *sheet, const gradebook *book,
                        desc_error *error);

/* NAME/ for each, with the sources that played. It fails, before it writes, if `folder` holds any
 * file but those. */
bool sources_write_all(store *db, const char *folder, const grades *sheet, desc_error *error);
