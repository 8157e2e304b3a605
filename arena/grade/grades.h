/* The marks sheet of a run: all that is known of each entrant, ranked or rejected, and of the
 * students who have none. */
#pragma once

#include "arena/contest/stats/groups.h"
#include "arena/grade/curve.h"
#include "arena/store/recall.h"

/* What one entrant handed in, and what came of it. */
typedef struct graded_work {
    const char *name;
    const submission_facts *submitted;
    const entrant_record *record;
    const standing *standing; /* NULL if it was rejected */
    const char *rejection;    /* NULL if it was not */
    double mark;              /* by the scale; NaN without one, or if no file could be chosen */
    bool is_anchor;
    int64_t outcomes[DESC_MEMORY + 1]; /* how many of its matches ended in each way */
    int64_t sound_matches;             /* those in which it moved, and had no fault */
    int64_t by_chance;                 /* its results that the machine may be to blame for */
    bool is_provisional;               /* it has such a result, or its mark rests on one */
} graded_work;

typedef struct grade {
    const char *name;
    const char *student_id;  /* or NULL */
    const char *pseudonym;   /* NULL if there is none, or the database cannot keep a secret */
    const graded_work *own;  /* NULL if they handed in nothing */
    const graded_work *work; /* that counts: their own, a partner's, or NULL */

    /* Set by gradebook_match. */
    size_t gradebook_row;       /* 0 if they have none */
    const char *gradebook_name; /* or NULL */
    bool is_group;              /* its members have rows of their own, and it has none */

    /* Set by grades_decide. */
    const student_decision *decision; /* or NULL */
    double set_mark;                  /* by `mark`; otherwise NaN */
    double penalty;                   /* in percent */
    double mark;                      /* after those two; NaN if there is none */
    char *review;                     /* why someone should look; NULL if that is settled */

    /* Set by same_moves_find. */
    string_list same_moves_as;
    bool is_same_throughout; /* as each of those, on every grid */
} grade;

typedef struct grades {
    results all;
    standing *standings;
    entrant_record *records;
    grouping families;
    graded_work *works; /* best first, and then the rejected */
    size_t work_count;
    grade *rows; /* one for each of those, and then those who handed in nothing */
    size_t count;
    string_list excluded, absent; /* the names of those whom grades_decide left no row */
    mark_curve curve;
} grades;

/* Without marks yet. An incomplete run is a failure. Free `sheet` in either case. */
bool grades_load(store *db, int64_t run, grades *sheet, desc_error *error);

/* Gives each work its mark, once. `scale` is borrowed, and may be empty. A failure leaves none. */
bool grades_mark(store *db, grades *sheet, const mark_scale *scale, desc_error *error);

/* Adds a row for one who handed in nothing. It borrows the name, and may move the other rows. */
grade *grades_add_absent(grades *sheet, const char *name);

void grades_free(grades *sheet);

/* The highest mark that the scale gives; NaN without one. */
double grades_top_mark(const grades *sheet);

/* As in "lee (1234)", for the caller to free. */
char *grade_name_with_id(const grade *row);

static inline bool grade_is_bundled(const grade *row) {
    return row->own && row->own->record->is_bundled;
}

/* Whether the organiser entered it to measure others by: it is bundled, or of the scale without
 * being a platform's student. */
static inline bool grade_is_baseline(const grade *row) {
    return grade_is_bundled(row) || (row->own && row->own->is_anchor && !row->student_id);
}

/* The name of the partner or group whose work counts, or NULL. */
static inline const char *grade_partner(const grade *row) {
    return row->work && row->work != row->own ? row->work->name : NULL;
}
