/* The file of Gradescope's export that says who handed in each folder. */
#pragma once

#include "arena/intake/submissions/platform.h"
#include "core/formats/file.h"

/* Adds an upload for each person of each submission, whose path starts with `folder`. A person's
 * id is their `sid`, or else their email address. */
bool gradescope_parse(const desc_bytes *yaml, const char *folder, upload_list *people,
                      desc_error *error);

/* Puts those in place of the uploads that were found beside the file at `path`. A folder that it
 * does not mention stays as it is. `shown` is the export, for messages. */
bool gradescope_name_students(const char *path, const char *shown, upload_list *all,
                              desc_error *error);
