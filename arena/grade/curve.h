/* A scale applied to a run: marks in straight lines between its anchors' results. */
#pragma once

#include "arena/base/value.h"
#include "arena/contest/stats/standings.h"
#include "arena/inputs/config/scale.h"
#include "arena/store/store.h"

typedef struct curve_point {
    const char *name;
    const standing
        *entrant;  /* NULL for `idle`, the result of not moving, unless a section is so named */
    double result; /* in the run's ranking measure */
    double mark;
} curve_point;

typedef struct mark_curve {
    curve_point *points; /* lowest first; none without a scale */
    size_t count;
    bool has_namesake; /* an anchor is missing, and another entrant is called as it is */
} mark_curve;

/* Fails, leaving no points, if an anchor is not ranked or a higher mark has no better result. It
 * points into its inputs; free `points`. */
bool curve_fit(store *db, const mark_scale *scale, const results *all, const standing *standings,
               mark_curve *curve, desc_error *error);

/* The entrants that marks are measured against, by their positions in a run. */
typedef struct anchor_list {
    size_t positions[MAX_ANCHORS];
    size_t count;
} anchor_list;

/* Those of the run's scale, or without one the bundled strategies, which a scale given later is
 * likely to name. A name that fits no entrant is passed over. */
bool curve_list_anchors(store *db, int64_t run, anchor_list *found, desc_error *error);

/* To two decimals, and no further than the ends. NaN without points. */
double curve_mark(const mark_curve *curve, double result);

/* A total in full, or a share to four decimals. */
value_text format_result(double result, ranking measure);
