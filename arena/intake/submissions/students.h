/* Gathering the entries of a platform's download into one submission for each student. */
#pragma once

#include "arena/intake/competitor.h"
#include "arena/intake/submissions/archive.h"
#include "arena/intake/submissions/submission.h"

typedef struct class_member {
    /* The class's path, then that of a file or folder, or else the student's name. */
    char *path;
    competitor student; /* zeroed unless it is of a platform's download */
    long long upload;   /* of a student's two submissions, higher for the later; or 0 */
    submission work;
    submission_facts facts;
} class_member;

typedef struct class_list {
    class_member *members;
    size_t count;
    string_list passed_over; /* paths, as a member's is; a folder's ends in a slash */
} class_list;

/* A class's folder, as it is being read. */
typedef struct class_folder {
    const char *shown; /* the path that the user gave */
    string_list entries;
    const unpacked *archive;  /* that it came from; zeroed for a folder */
    const string_list *named; /* the only entries to read, by their names; NULL for all */
} class_folder;

/* Why the entry could not be unpacked, for the caller to free; or NULL. */
char *class_file_rejection(const class_folder *folder, const char *entry, const char *name);

/* Takes the entries that have the layout's form out of `folder`, and those that are not named.
 * Loose files are put together in the scratch folder, under their own names. */
bool students_gather(class_folder *folder, const submission_build *how, class_list *found,
                     desc_error *error);
