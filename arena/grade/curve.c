#include "arena/grade/curve.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/inputs/bundled.h"
#include "arena/store/competitors.h"
#include "arena/store/recall.h"
#include "arena/store/run_grading.h"

#define IDLE "idle"

value_text format_result(double result, ranking measure) {
    value_text out;
    snprintf(out.text, sizeof out.text, measure == RANK_BY_SHARE ? "%.4f" : "%.0f", result);
    return out;
}

static bool fail_missing(const char *name, bool is_bundled, const results *all, desc_error *error) {
    if (is_bundled) {
        return desc_fail(
            error,
            "the scale names '%s', and that bundled strategy is not an entrant of run %" PRId64
            "; add it to the `desc run` command, which plays only what is new",
            name, all->run);
    }
    desc_error_set(error, "the scale names '%s', which is not an entrant of run %" PRId64, name,
                   all->run);
    suggestion hint = {.typed = name};
    suggestion_offer(&hint, IDLE);
    for (size_t i = 0; i < all->entrant_count; i++) {
        suggestion_offer(&hint, all->entrants[i].name);
    }
    return suggestion_fail(&hint, "it may name", error);
}

static bool take_entrant(const results *all, const standing *standings, size_t position,
                         curve_point *point, desc_error *error) {
    if (position >= all->entrant_count) {
        return desc_fail(error, "the scale names %s, which was rejected: %s", point->name,
                         all->rejected[position - all->entrant_count].rejection);
    }
    for (point->entrant = standings; point->entrant->entrant != position;) {
        point->entrant++;
    }
    return true;
}

/* No one becomes an anchor by what they call their file: a bundled strategy's name means that
 * strategy, and `idle` means not moving unless the organiser has a section of that name. */
static bool recall_anchor(store *db, int64_t run, const char *name, bool *is_bundled,
                          int64_t *position, desc_error *error) {
    typed_name typed = typed_name_parse(name, NULL, NULL);
    bool is_idle = strcmp(name, IDLE) == 0;
    *is_bundled = bundled_has(BUNDLED_STRATEGIES, typed.name);
    competitor only = {.kind = is_idle ? COMPETITOR_SECTION : COMPETITOR_BUNDLED,
                       .name = typed.name};
    bool ok = recall_entrant(db, run, name, *is_bundled || is_idle ? &only : NULL, OR_ONLY_VARIANT,
                             position, error) ||
              desc_fail(error, "in the scale, %s", error->message);
    typed_name_free(&typed);
    return ok;
}

static bool find_anchor(store *db, const results *all, const standing *standings,
                        curve_point *point, desc_error *error) {
    bool is_bundled;
    int64_t position;
    return recall_anchor(db, all->run, point->name, &is_bundled, &position, error) &&
           (position >= 0 ? take_entrant(all, standings, (size_t)position, point, error)
                          : strcmp(point->name, IDLE) == 0 ||
                                fail_missing(point->name, is_bundled, all, error));
}

static void list_anchor(store *db, int64_t run, const char *name, anchor_list *found) {
    bool is_bundled;
    int64_t position;
    if (recall_anchor(db, run, name, &is_bundled, &position, &(desc_error){0}) && position >= 0 &&
        found->count < MAX_ANCHORS) {
        found->positions[found->count++] = (size_t)position;
    }
}

bool curve_list_anchors(store *db, int64_t run, anchor_list *found, desc_error *error) {
    run_grading kept;
    string_list bundled = {0};
    bool ok = run_grading_recall(db, run, &kept, error);
    if (kept.scale.count == 0) {
        bundled_names(BUNDLED_STRATEGIES, &bundled, &(desc_error){0}); /* a page needs none */
    }
    found->count = 0;
    for (size_t i = 0; i < kept.scale.count; i++) {
        list_anchor(db, run, kept.scale.anchors[i].name, found);
    }
    for (size_t i = 0; i < bundled.count; i++) {
        list_anchor(db, run, bundled.items[i], found);
    }
    string_list_free(&bundled);
    run_grading_free(&kept);
    return ok;
}

static bool has_namesake(store *db, int64_t run, const char *name) {
    competitor who = {0};
    name_scope scope = {.folder = ".", .run = run};
    bool found = bundled_has(BUNDLED_STRATEGIES, name) &&
                 (!competitor_resolve(db, name, &scope, &who, &(desc_error){0}) ||
                  (who.id && who.kind != COMPETITOR_BUNDLED));
    competitor_free(&who);
    return found;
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

/* That moves every mark, and is unlikely to be meant. */
static void warn_of_anchor(const curve_point *point) {
    const standing *anchor = point->entrant;
    if (anchor && anchor->totals->faults.count > 0) {
        console_warn("the marks rest on %s, which had a fault in %" PRId64 " of its matches",
                     point->name, anchor->totals->faults.count);
    }
}

bool curve_fit(store *db, const mark_scale *scale, const results *all, const standing *standings,
               mark_curve *curve, desc_error *error) {
    ranking measure = all->settings.rank_by;
    curve_point *points = allocate(scale->count, sizeof *points);
    *curve = (mark_curve){.points = points};
    for (size_t i = 0; i < scale->count; i++) {
        curve_point *point = &points[i];
        *point = (curve_point){scale->anchors[i].name, .mark = scale->anchors[i].mark};
        if (!find_anchor(db, all, standings, point, error)) {
            curve->has_namesake = has_namesake(db, all->run, point->name);
            return false;
        }
        point->result =
            point->entrant ? standing_measure(point->entrant, measure) : idle_measure(all, measure);
        warn_of_anchor(point);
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
