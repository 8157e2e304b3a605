/* What one entrant handed in: a file, a folder, an archive, or a student's part of a download. */
#pragma once

#include "arena/inputs/compile/compile.h"
#include "arena/inputs/config/submission_rules.h"
#include "arena/inputs/submission_facts.h"
#include "arena/inputs/submissions/scratch.h"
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
    char *refusal; /* why it cannot be entered, if that is known before it is built */
} submission;

/* Copies the strings. */
void submission_add_place(submission *work, const char *path, const char *prefix, int nesting);
void submission_free(submission *work);

/* For a file that was surely meant as an entry but cannot be one, why not; otherwise NULL. */
const char *submission_misfit(const char *path);

/* As in "mine.c played, and not test.c", if any source, library or archive was left out; otherwise
 * NULL. The caller frees it. */
char *submission_left_out_note(const submission_facts *facts);

typedef struct submission_build {
    const submission_rules *rules;
    build_kind kind;
    sandbox_mode sandbox;
    scratch *space;
} submission_build;

typedef struct built_submission {
    compiled product; /* a shared object that was handed in is its `plugin`; `reason` is unused */
    rejection rejection;
    bool is_library;
} built_submission;

/* Finds the strategy and reads or compiles it, and adds to the lists of files in `facts`. False
 * means that the arena failed. May be called from several threads. Free `result` in either case. */
bool submission_make_plugin(const submission *work, const submission_build *how,
                            built_submission *result, submission_facts *facts, desc_error *error);
void built_submission_free(built_submission *result);
