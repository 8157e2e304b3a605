/* The marks sheet of a run: all that is known of each entrant, ranked or rejected. */
#pragma once

#include "arena/contest/grade/curve.h"
#include "arena/contest/stats/groups.h"
#include "arena/store/recall.h"

typedef struct grade {
    const char *name;
    const submission_facts *submitted;
    const entrant_record *record;
    const standing *standing; /* NULL if it was rejected */
    const char *rejection;    /* NULL if it was not */
    char *pseudonym;          /* NULL if the database cannot keep a secret for them */
    double mark;              /* NaN without a scale */
    bool is_anchor;
    int64_t outcomes[DESC_MEMORY + 1]; /* how many of its matches ended in each way */
    int64_t by_chance;                 /* its results that the machine may be to blame for */
    bool is_provisional;               /* it has such a result, or its mark rests on one */
    /* Those that made the same moves in every match, as a list in the order of the sheet. Both are
     * NULL if there is no other, or if it never moved. */
    struct grade *first_alike, *next_alike;
} grade;

typedef struct grades {
    results all;
    standing *standings;
    entrant_record *records;
    grouping families;
    grade *rows; /* best first, and then the rejected */
    size_t count;
    mark_scale run_scale; /* the one that `desc run` was given */
    mark_curve curve;
} grades;

/* Without marks yet. An incomplete run is a failure. Free `sheet` in either case. */
bool grades_load(store *db, int64_t run, grades *sheet, desc_error *error);

/* Gives the marks, once. `scale` is borrowed, and may be empty. A failure leaves none. */
bool grades_mark(grades *sheet, const mark_scale *scale, desc_error *error);

void grades_free(grades *sheet);

/* The highest mark that the scale gives; NaN without one. */
double grades_top_mark(const grades *sheet);
