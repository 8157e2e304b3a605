/* Writing a zip archive, with minizip. */
#pragma once

#include "arena/base/memory.h"

/* A member for each of the names, which are in UTF-8, with that one of the texts. The same members
 * always give the same bytes. It replaces only an archive that it wrote, and never a download. */
bool zip_file_write(const char *path, const string_list *names, const string_list *texts,
                    desc_error *error);
