/* A partner's work counts with its lateness, its review, and the partner's mark or penalty.
 * Someone who handed in nothing can be given a mark only with a gradebook, which is where we
 * learn of them. An excluded student gets no row, feedback or sources, but the run's ranks stay
 * as they are. */
#include "arena/grade/decide.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "arena/base/path.h"
#include "arena/intake/submissions/platform.h"

/* ---- Whom a section means ---- */

static bool has_id(const grade *row, const char *text) {
    return row->student_id && strcmp(row->student_id, text) == 0;
}

static bool has_name(const grade *row, const char *text) {
    return student_name_is_same(row->name, text) ||
           (row->own && student_name_is_same(row->own->record->who.name, text)) ||
           (row->gradebook_name && student_name_is_same(row->gradebook_name, text));
}

/* An id goes before a name. `*found` is NULL if there is no one. */
static bool find_student(const grades *sheet, const char *text, grade **found, desc_error *error) {
    size_t count = 0;
    suggestion choices = {.typed = ""};
    *found = NULL;
    for (int by_name = false; count == 0 && by_name <= true; by_name++) {
        for (grade *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
            if (!grade_is_bundled(row) && (by_name ? has_name : has_id)(row, text)) {
                *found = row;
                count++;
                suggestion_offer(&choices,
                                 by_name && row->student_id ? row->student_id : row->name);
            }
        }
    }
    return count <= 1 || desc_fail(error, "'%s' fits %zu students; give one of these: %s", text,
                                   count, choices.all);
}

static bool fail_no_one(const grades *sheet, const char *text, desc_error *error) {
    suggestion hint = {.typed = text};
    for (const grade *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        if (!grade_is_bundled(row)) {
            suggestion_offer(&hint, row->name);
        }
    }
    desc_error_set(error,
                   "'%s' is the id or name of no student of run %" PRId64
                   " (one who handed in nothing is known from --gradebook)",
                   text, sheet->all.run);
    return suggestion_fail(&hint, "it has", error);
}

static bool fail_in(const student_decision *section, desc_error *error) {
    return desc_fail(error, "%s: [student %s]: %s", section->where, section->student,
                     error->message);
}

static bool has_gradebook(const grades *sheet) {
    for (size_t i = 0; i < sheet->count; i++) {
        if (sheet->rows[i].gradebook_row) {
            return true;
        }
    }
    return false;
}

/* Without a gradebook, nothing but its section tells of a partner who handed in nothing. */
static bool assign_section(grades *sheet, const student_decision *section, desc_error *error) {
    const char *text = section->student;
    grade *row;
    if (!find_student(sheet, text, &row, error)) {
        return false;
    }
    if (!row && section->with && !has_gradebook(sheet)) {
        row = grades_add_absent(sheet, text);
        row->student_id = text[strspn(text, "0123456789")] ? NULL : text;
    }
    if (!row) {
        return fail_no_one(sheet, text, error);
    }
    if (row->decision) {
        return desc_fail(error, "this is the same student as [student %s]; join the two sections",
                         row->decision->student);
    }
    row->decision = section;
    return true;
}

/* ---- Reviews ---- */

/* Whether that file is among those that played, under any name that `entry` may give it. */
static bool has_played(const graded_work *work, const char *entry) {
    bool found = false;
    for (size_t i = 0; !found && i < work->submitted->files.count; i++) {
        const char *path = work->submitted->files.items[i], *file = path_name(path);
        for (const char *tail = path; *tail; tail++) {
            found |= (tail == path || tail[-1] == '/') && student_name_is_same(tail, entry);
        }
        char *plain = name_without_copy_number(file);
        char *stem = path_stem(file), *plain_stem = path_stem(plain);
        const char *names[] = {plain, stem, plain_stem};
        for (size_t k = 0; k < COUNT_OF(names); k++) {
            found |= student_name_is_same(names[k], entry);
        }
        free(plain_stem);
        free(stem);
        free(plain);
    }
    return found;
}

static void add_reason(char **review, bool applies, const char *reason, const char *detail) {
    if (applies) {
        string_append(review, "%s%s%s", *review ? "; " : "", reason, detail);
    }
}

static char *doubts_about(const graded_work *work) {
    const submission_facts *submitted = &work->record->doubts;
    bool is_undecided = work->record->rejection == REJECTED_UNDECIDED;
    bool is_idle = work->standing && work->sound_matches == 0;
    int64_t faults = is_idle ? work->standing->totals->faults.count : 0;
    char *review = NULL, *others = string_list_summary(&submitted->other_strategies);
    add_reason(&review, is_undecided, "no file could be chosen", "");
    add_reason(&review, submitted->other_strategies.count > 0,
               is_undecided ? "it has " : "another strategy was left out: ", others);
    add_reason(&review, submitted->only_starter, "only a starter was handed in", "");
    add_reason(&review, work->record->rejection == REJECTED_MISSING,
               "it needs a header or module that is not here", "");
    add_reason(&review, is_idle,
               faults == 0 ? "it never moved"
               : faults == work->standing->totals->matches
                   ? "it had a fault in every match"
                   : "it had a fault or never moved in every match",
               "");
    add_reason(&review, work->is_provisional, "the machine may be to blame for ",
               work->rejection   ? "the rejection"
               : work->by_chance ? "a result"
                                 : "a result of the scale");
    free(others);
    return review;
}

static char *review_of(const graded_work *work, const grade *owner) {
    const student_decision *section = owner->decision;
    if (!section || !section->entry) {
        return doubts_about(work);
    }
    if (has_played(work, section->entry)) {
        return NULL;
    }
    char *review = string_format("entry = %s did not play; ", section->entry);
    if (owner->student_id && !has_id(owner, section->student)) {
        /* A run knows nothing of the gradebook's names. */
        string_append(&review, "head its section [student %s], and ", owner->student_id);
    }
    string_append(&review, "give `desc run` this configuration");
    return review;
}

/* ---- Marks ---- */

/* The row whose work counts for this one in its place, or NULL. */
static bool find_partner(const grades *sheet, const grade *row, grade **partner,
                         desc_error *error) {
    const char *with = row->decision ? row->decision->with : NULL;
    if (!with) {
        *partner = row->work != row->own ? &sheet->rows[row->work - sheet->works] : NULL;
        return true;
    }
    return (find_student(sheet, with, partner, error) &&
            (*partner || fail_no_one(sheet, with, error))) ||
           fail_in(row->decision, error);
}

/* Follows the partners to the one who handed in the work. The nearest section that gives a mark or
 * a penalty counts, and any of them can settle the review. */
static bool decide_row(const grades *sheet, const grade *row, double late_penalty, grade *decided,
                       desc_error *error) {
    double set_mark = NAN, penalty = NAN;
    bool is_settled = false;
    const grade *owner = row;
    for (size_t steps = 0;; steps++) {
        const student_decision *section = owner->decision;
        if (section) {
            set_mark = isnan(set_mark) && section->has_mark ? section->mark : set_mark;
            penalty = isnan(penalty) && section->has_penalty ? section->penalty : penalty;
            is_settled |= section->has_mark || section->reviewed;
        }
        grade *partner;
        if (!find_partner(sheet, owner, &partner, error)) {
            return false;
        }
        if (!partner) {
            break;
        }
        if (section && (steps > sheet->count ||
                        !(partner->work || (partner->decision && partner->decision->with)))) {
            desc_error_set(error,
                           steps > sheet->count ? "`with` goes round in a circle, by %s; leave it "
                                                  "out for the one who handed in the work"
                                                : "%s handed in nothing",
                           partner->name);
            return fail_in(section, error);
        }
        owner = partner;
    }
    const graded_work *work = owner->own;
    if (isnan(penalty)) {
        bool is_late = work && work->submitted->lateness == LATENESS_LATE;
        penalty = is_late && isnan(set_mark) ? late_penalty : 0;
    }
    double full = !isnan(set_mark) ? set_mark : work ? work->mark : NAN;
    *decided = *row;
    decided->work = work;
    decided->set_mark = set_mark;
    decided->penalty = penalty;
    decided->mark = round(full * (100 - penalty)) / 100;
    decided->review = !work || is_settled || grade_is_baseline(row) ? NULL : review_of(work, owner);
    return true;
}

bool grades_decide(grades *sheet, const decision_list *decisions, double late_penalty,
                   desc_error *error) {
    for (size_t i = 0; i < decisions->count; i++) {
        if (!assign_section(sheet, &decisions->items[i], error)) {
            return fail_in(&decisions->items[i], error);
        }
    }
    grade *kept = NULL;
    size_t count = 0;
    bool ok = true;
    for (const grade *row = sheet->rows; ok && row < sheet->rows + sheet->count; row++) {
        grade decided;
        if (row->decision && row->decision->exclude) {
            string_list_add(&sheet->excluded, grade_name_with_id(row));
            continue;
        }
        ok = decide_row(sheet, row, late_penalty, &decided, error);
        if (ok && (decided.work || !isnan(decided.mark))) {
            *APPEND(kept, count) = decided;
        } else if (ok) {
            string_list_add(&sheet->absent, grade_name_with_id(row));
        }
    }
    free(sheet->rows);
    sheet->rows = kept;
    sheet->count = count;
    return ok;
}

size_t grades_to_review(const grades *sheet) {
    size_t count = 0;
    for (size_t i = 0; i < sheet->count; i++) {
        count += sheet->rows[i].review != NULL;
    }
    return count;
}
