/* What a competitor handed in: a file, a folder, an archive, or a student's part of a download. */
#pragma once

#include "arena/compile/compile.h"
#include "arena/inputs/config/submission_rules.h"
#include "arena/intake/submission_facts.h"
#include "arena/intake/submissions/scratch.h"
#include "arena/match/rejection.h"

#define PLUGIN_MAX_FILE (128 * DESC_MIB)

/* Where some of its files lie now, which may be in the scratch folder. */
typedef struct file_place {
    char *path;
    char *prefix; /* of their names within the submission: "", or as in "hw5.zip/" */
    int nesting;  /* the archives that it lies in */
} file_place;

typedef struct submission {
    file_place *places; /* one, of any kind, or else folders */
    size_t place_count;
    string_list earlier; /* the names of its files that were uploaded again */
    char *rejection;     /* why it cannot play, if that is known before it is built */
} submission;

/* Copies the strings. */
void submission_add_place(submission *work, const char *path, const char *prefix, int nesting);
void submission_free(submission *work);

/* For a file that was surely meant as a submission but cannot be one, why not; otherwise NULL. */
const char *rejection_by_ending(const char *path);

/* As in "mine.c played, and not test.c", if any source, library or archive was left out; otherwise
 * NULL. The caller frees it. */
char *submission_left_out_note(const submission_facts *facts);

typedef struct submission_build {
    const submission_rules *rules;
    build_kind kind;
    sandbox_mode sandbox;
    scratch *space;
    const char *chosen; /* the file that a [student] section says plays, or NULL */
} submission_build;
