/* Gathering the entries of a platform's download into one submission for each student. */
#pragma once

#include "arena/inputs/submissions/archive.h"
#include "arena/inputs/submissions/class.h"

/* A class's folder, as it is being read. */
typedef struct class_folder {
    const char *shown; /* the path that the user gave */
    string_list entries;
    const unpacked *archive; /* that it came from; zeroed for a folder */
} class_folder;

/* Why the entry could not be unpacked, for the caller to free; or NULL. */
char *class_entry_refusal(const class_folder *folder, const char *entry, const char *name);

/* Takes the entries that have the layout's form out of `folder`. Loose files are put together in
 * the scratch folder, under their own names. */
bool students_gather(class_folder *folder, const submission_build *how, class_list *found,
                     desc_error *error);
