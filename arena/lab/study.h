/* What the study found, in a form that the terminal, the data formats and the web page all show.
 *
 * From question 2 on, grids without a path are left out. Powers are fitted to paths from 4 steps
 * to half the grid's side, since longer searches meet the edges. */
#pragma once

#include <stddef.h>

#include "arena/lab/estimate.h"
#include "arena/lab/trials.h"

enum { STUDY_FINDINGS = 7, MAX_SERIES = 4, MAX_POINTS = 24, MAX_FIGURES = 4 };

/* `key` names it in CSV and JSON, `label` for people. */
typedef struct quantity {
    const char *key, *label, *unit;
} quantity;

typedef struct series {
    quantity name;
    char symbol; /* in a terminal's plot; 0 for a series that is only in the table */
    int colour;  /* 0 to 2; an algorithm keeps its colour from plot to plot */
} series;

/* The fixed part of a finding. */
typedef struct question {
    int number;
    const char *key, *text;
    quantity x;
    const char *y_label;
    int x_decimals, y_decimals;
    bool is_chance; /* y runs from 0 to 1, and its intervals are lopsided */
    bool is_logarithmic;
    size_t series_count;
    series series[MAX_SERIES];
} question;

typedef struct point {
    double x;
    int64_t grids; /* how many were measured */
    estimate y[MAX_SERIES];
} point;

/* A number that sums a finding up. */
typedef struct figure {
    const char *key;
    estimate is;
} figure;

typedef struct finding {
    const question *asked;
    char *summary; /* the answer in a sentence of plain words */
    char *answer;  /* a paragraph that quotes the figures */
    size_t point_count, figure_count;
    point points[MAX_POINTS]; /* by rising x */
    figure figures[MAX_FIGURES];
} finding;

typedef struct study {
    study_plan plan;
    char *method; /* a paragraph */
    finding findings[STUDY_FINDINGS];
} study;

/* Stands in for the answer of a finding that has no points. */
extern const char study_no_paths[];

void study_init(study *found, const study_plan *plan, const trial *trials);
void study_free(study *found);

/* A point's estimate as a table shows it: "0.412 (0.382-0.443)" or "37.2 +-0.9". */
typedef struct estimate_text {
    char text[96];
} estimate_text;
estimate_text question_format(const question *asked, estimate y, const char *plus_minus);
