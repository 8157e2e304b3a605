/* A scale applied to a run: marks in straight lines between its anchors' results. */
#pragma once

#include "arena/base/value.h"
#include "arena/contest/stats/standings.h"
#include "arena/inputs/config/scale.h"

typedef struct curve_point {
    const char *name;
    const standing *entrant; /* NULL for `idle`, the result of not moving, unless one is so named */
    double result;           /* in the run's ranking measure */
    double mark;
} curve_point;

typedef struct mark_curve {
    curve_point *points; /* lowest first; none without a scale */
    size_t count;
} mark_curve;

/* Fails, leaving no points, if an anchor is not ranked or a higher mark has no better result. It
 * points into its inputs; free `points`. */
bool curve_fit(const mark_scale *scale, const results *all, const standing *standings,
               mark_curve *curve, desc_error *error);

/* To two decimals, and no further than the ends. NaN without points. */
double curve_mark(const mark_curve *curve, double result);

/* A total in full, or a share to four decimals. */
value_text format_result(double result, ranking measure);
