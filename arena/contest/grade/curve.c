#include "arena/contest/grade/curve.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/inputs/bundled.h"
#include "arena/inputs/entrants/roster.h"

#define IDLE "idle"

value_text format_result(double result, ranking measure) {
    value_text out;
    snprintf(out.text, sizeof out.text, measure == RANK_BY_SHARE ? "%.4f" : "%.0f", result);
    return out;
}

static bool fail_missing(const char *name, const results *all, desc_error *error) {
    for (size_t i = 0; i < all->rejected_count; i++) {
        if (entrant_name_is(all->rejected[i].name, name)) {
            return desc_fail(error, "the scale names %s, which was rejected: %s", name,
                             all->rejected[i].reason);
        }
    }
    desc_error_set(error, "the scale names '%s', which is not an entrant of run %" PRId64, name,
                   all->run);
    if (bundled_has(BUNDLED_STRATEGIES, name)) {
        return desc_fail(error,
                         "%s; add it to the `desc run` command, which plays only what is new",
                         error->message);
    }
    suggestion hint = {.typed = name};
    suggestion_offer(&hint, IDLE);
    for (size_t i = 0; i < all->entrant_count; i++) {
        suggestion_offer(&hint, all->entrants[i].name);
    }
    return suggestion_fail(&hint, "it may name", error);
}

/* "planner" also finds planner:effort=1, if that is the only one. */
static bool find_anchor(const results *all, const standing *standings, curve_point *point,
                        desc_error *error) {
    size_t variants = 0;
    for (const standing *each = standings; each < standings + all->entrant_count; each++) {
        if (strcmp(each->totals->name, point->name) == 0) {
            point->entrant = each;
            return true;
        }
        if (entrant_name_is(each->totals->name, point->name)) {
            point->entrant = each;
            variants++;
        }
    }
    if (variants > 1) {
        return desc_fail(
            error, "the scale names %s, which played with several settings; name one, as in %s",
            point->name, point->entrant->totals->name);
    }
    return variants == 1 || strcmp(point->name, IDLE) == 0 || fail_missing(point->name, all, error);
}

static int lowest_first(const void *left, const void *right) {
    const curve_point *a = left, *b = right;
    return a->mark != b->mark ? (a->mark > b->mark) - (a->mark < b->mark)
                              : (a->result > b->result) - (a->result < b->result);
}

static bool check_rise(const curve_point *low, const curve_point *high, ranking measure,
                       desc_error *error) {
    /* As in the standings, shares that differ only by rounding are equal. */
    bool tied = fabs(high->result - low->result) < 1e-12;
    if (low->mark == high->mark || (!tied && low->result < high->result)) {
        return true;
    }
    return desc_fail(error,
                     "the scale gives %s more than %s, but %s in this run, with a %s of %s against "
                     "%s; leave one out, or choose others",
                     high->name, low->name, tied ? "they are tied" : "it did worse",
                     measure_name(measure), format_result(high->result, measure).text,
                     format_result(low->result, measure).text);
}

/* Either moves every mark, and neither is likely to be meant. */
static void warn_of_anchor(const curve_point *point, const results *all) {
    const standing *anchor = point->entrant;
    if (anchor && anchor->totals->faults.count > 0) {
        console_warn("the marks rest on %s, which had a fault in %" PRId64 " of its matches",
                     point->name, anchor->totals->faults.count);
    }
    if (anchor && strcmp(point->name, IDLE) == 0 && anchor->totals->crunched > 0) {
        console_warn("the scale's " IDLE " is the entrant of that name in run %" PRId64
                     ", which does not stand still; rename it to mean not moving",
                     all->run);
    }
}

bool curve_fit(const mark_scale *scale, const results *all, const standing *standings,
               mark_curve *curve, desc_error *error) {
    ranking measure = all->settings.rank_by;
    curve_point *points = allocate(scale->count, sizeof *points);
    *curve = (mark_curve){points, 0};
    for (size_t i = 0; i < scale->count; i++) {
        curve_point *point = &points[i];
        *point = (curve_point){scale->anchors[i].name, .mark = scale->anchors[i].mark};
        if (!find_anchor(all, standings, point, error)) {
            return false;
        }
        point->result =
            point->entrant ? standing_measure(point->entrant, measure) : idle_measure(all, measure);
        warn_of_anchor(point, all);
    }
    qsort(points, scale->count, sizeof *points, lowest_first);
    for (size_t i = 1; i < scale->count; i++) {
        if (!check_rise(&points[i - 1], &points[i], measure, error)) {
            return false;
        }
    }
    curve->count = scale->count;
    return true;
}

double curve_mark(const mark_curve *curve, double result) {
    if (curve->count == 0) {
        return NAN;
    }
    const curve_point *high = curve->points, *last = &curve->points[curve->count - 1];
    while (high < last && high->result < result) {
        high++;
    }
    double mark = high->mark;
    if (high > curve->points && result < high->result) {
        const curve_point *low = high - 1;
        mark = low->mark +
               (high->mark - low->mark) * (result - low->result) / (high->result - low->result);
    }
    return round(mark * 100) / 100;
}
