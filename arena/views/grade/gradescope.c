/* One student's feedback, as the results.json that a Gradescope autograder leaves. */
#include "arena/views/grade/feedback.h"

#include <inttypes.h>
#include <math.h>

#include "arena/base/console.h"
#include "arena/base/json.h"

static const grade *only_submission(const grades *sheet, desc_error *error) {
    const grade *found = NULL;
    size_t count = 0;
    suggestion names = {.typed = ""};
    for (const grade *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        if (row->own && !grade_is_baseline(row)) {
            found = row;
            count++;
            suggestion_offer(&names, row->name);
        }
    }
    if (count != 1) {
        desc_error_set(error,
                       "Gradescope's format is for one submission, but besides bundled strategies "
                       "and those of the scale, run %" PRId64 " has %zu%s%s",
                       sheet->all.run, count, count ? ": " : "", names.all);
    }
    return count == 1 ? found : NULL;
}

static json_t *leaderboard(const graded_work *work, ranking measure) {
    if (!work->standing) {
        return json_array();
    }
    return json_pack("[{ss so ss}]", "name", measure_name(measure), "value",
                     measure == RANK_BY_SHARE ? json_finite(work->standing->share)
                                              : json_integer(work->standing->totals->total),
                     "order", "desc");
}

bool gradescope_print(FILE *out, const grades *sheet, desc_error *error) {
    const grade *row = only_submission(sheet, error);
    if (!row) {
        return false;
    }
    const graded_work *work = row->work;
    /* The student's own text goes in a test's output, which is shown as it is and not as HTML. */
    char *text = feedback_text(sheet, row, false);
    bool passed = work->standing && work->standing->totals->faults.count == 0;
    json_t *test = must(json_pack("{ss ss so ss ss}", "name", "Tournament", "status",
                                  passed ? "passed" : "failed", "output", json_text(text),
                                  "output_format", "text", "visibility", "visible"));
    free(text);
    json_t *whole = must(
        json_pack("{ss ss s[o] so}", "output",
                  passed           ? "Your strategy played without a fault."
                  : work->standing ? "Your strategy played, but had faults."
                  : work->record->rejection == REJECTED_UNDECIDED
                      ? "This is not yet a mark: no file could be chosen. Hand in one strategy."
                      : "Your submission was rejected.",
                  "stdout_visibility", "hidden", "tests", test, "leaderboard",
                  leaderboard(work, sheet->all.settings.rank_by)));
    if (sheet->curve.count == 0) {
        console_warn("without a scale this has no score, which Gradescope needs");
    } else {
        /* Gradescope shows nothing of results that have no score. */
        double score = isnan(row->mark) ? 0 : row->mark;
        json_object_set_new(whole, "score", json_real(score));
        json_object_set_new(test, "score", json_real(score));
        json_object_set_new(test, "max_score", json_real(grades_top_mark(sheet)));
    }
    json_print(out, whole);
    return true;
}
