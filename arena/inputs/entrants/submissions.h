/* What a folder of other people's work holds. */
#pragma once

#include "arena/base/memory.h"

/* Adds the path of each source or .so file, each sub-folder, and each file that has a misfit
 * reason. */
bool submissions_list(const char *folder, string_list *paths, desc_error *error);

/* For a file that was surely meant as an entry but cannot be one, why not; otherwise NULL. */
const char *submission_misfit(const char *path);

/* The shared object that `path` stands for: the file itself, or the only one in a folder without
 * sources. NULL if it is to be compiled. The caller frees it. */
char *submission_library(const char *path);
