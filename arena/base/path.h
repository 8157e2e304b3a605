/* File names and folders. Strings that are not const are the caller's to free. */
#pragma once

#include "arena/base/memory.h"

/* An absolute `name` is returned as it is. */
char *path_join(const char *folder, const char *name);
/* Starting with "/" or "./", so that a name such as ":memory:" or "file:x" is only a name. */
char *path_literal(const char *path);
/* What follows any leading "./", within `path`. */
const char *path_without_dot(const char *path);
/* "." for a bare name. */
char *path_folder(const char *path);
/* The last part, within `path`. */
const char *path_name(const char *path);
/* The last part without its ending. */
char *path_stem(const char *path);
/* In any letter case; `ending` includes its dot. */
bool path_has_ending(const char *path, const char *ending);
/* `endings` ends in NULL, or is NULL. */
bool path_has_any_ending(const char *path, const char *const *endings);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_plain_file(const char *path);
bool path_is_link(const char *path);
/* Whether both lead to one plain file. */
bool path_is_same_file(const char *path, const char *other);
/* The same, or whether they would if the file were made. */
bool path_is_same_place(const char *path, const char *other);
/* Absolute, with every link resolved but one that a file's own name is. */
char *path_full(const char *path);

/* Makes the folder and those above it. */
bool folder_create(const char *path, desc_error *error);

/* A hidden file, or what an editor or an archiver leaves behind. */
bool name_is_clutter(const char *name);

/* A folder that a tool has filled with other people's sources and libraries. */
bool folder_is_of_tool(const char *path);

/* Adds the paths of what a folder holds, in an order that no locale changes and with numbers by
 * value. The first passes over clutter. */
bool folder_list(const char *path, string_list *paths, desc_error *error);
bool folder_list_all(const char *path, string_list *paths, desc_error *error);

/* Removes a file or a folder, given as for unlinkat, and follows no link. Safe after a fork. */
void tree_remove(int parent, const char *name);

/* A path in $TMPDIR, or in /tmp: a cluster may hand down a folder that this machine lacks. */
char *temporary_path(const char *name);

/* A path under the prefix that this program was installed (or built) in, such as
 * "share/desc/grids". It is found from the program's own place, so an installation can be moved. */
char *installed_path(const char *relative);
