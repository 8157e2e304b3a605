#include "arena/grade/grades.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/store/merge.h"

static bool check_complete(store *db, const results *all, desc_error *error) {
    if (all->missing == 0) {
        return true;
    }
    char *advice = NULL, *shards = NULL;
    if (all->shard.count == 1) {
        advice = string_copy("give the command that made it again, which plays only those");
    } else if (all->shard.index > 0) {
        advice = string_format("it is shard %" PRId64 " of %" PRId64 ", so `desc merge` them first",
                               all->shard.index, all->shard.count);
    } else if (merge_missing_shards(db, all, &shards, error)) {
        advice = string_format("run and merge these of its %" PRId64 " shards: %s",
                               all->shard.count, shards);
    }
    if (advice) {
        desc_error_set(error,
                       "run %" PRId64 " is incomplete, and cannot be graded: it lacks %" PRId64
                       " of its %" PRId64 " matches; %s",
                       all->run, all->missing, all->played + all->reused + all->missing, advice);
    }
    free(shards);
    free(advice);
    return false;
}

static void list_works(grades *sheet) {
    const results *all = &sheet->all;
    sheet->work_count = all->entrant_count + all->rejected_count;
    sheet->works = allocate(sheet->work_count, sizeof *sheet->works);
    for (size_t i = 0; i < all->entrant_count; i++) {
        const standing *each = &sheet->standings[i];
        sheet->works[i] =
            (graded_work){each->totals->name, &each->totals->submitted,
                          &sheet->records[each->entrant], .standing = each, .mark = NAN};
    }
    for (size_t i = all->entrant_count; i < sheet->work_count; i++) {
        const rejected_entrant *each = &all->rejected[i - all->entrant_count];
        sheet->works[i] =
            (graded_work){each->name,
                          &each->submitted,
                          &sheet->records[i],
                          .rejection = each->rejection,
                          .mark = NAN,
                          .is_provisional = sheet->records[i].rejection == REJECTED_BY_CHANCE};
    }
}

grade *grades_add_absent(grades *sheet, const char *name) {
    grade *row = APPEND(sheet->rows, sheet->count);
    *row = (grade){name, .set_mark = NAN, .mark = NAN};
    return row;
}

static void list_rows(grades *sheet, bool has_pseudonyms) {
    for (const graded_work *work = sheet->works; work < sheet->works + sheet->work_count; work++) {
        grade *row = grades_add_absent(sheet, work->name);
        row->student_id = work->record->who.student_id;
        row->pseudonym = has_pseudonyms ? work->record->pseudonym : NULL;
        row->own = row->work = work;
    }
}

static void add_match(void *by_entrant, const match_place *place, const match_result *result) {
    graded_work *work = ((graded_work **)by_entrant)[place->entrant];
    work->outcomes[result->outcome]++;
    work->sound_matches += result->steps > 0 && result->outcome < DESC_ILLEGAL;
    work->by_chance += result->by_chance;
    work->is_provisional |= result->by_chance;
}

static bool read_matches(store *db, grades *sheet, desc_error *error) {
    graded_work **by_entrant = allocate(sheet->all.entrant_count, sizeof(graded_work *));
    for (size_t i = 0; i < sheet->all.entrant_count; i++) {
        by_entrant[sheet->standings[i].entrant] = &sheet->works[i];
    }
    bool ok = results_each_match(db, &sheet->all, false, add_match, (void *)by_entrant, error);
    free((void *)by_entrant);
    return ok;
}

bool grades_load(store *db, int64_t run, grades *sheet, desc_error *error) {
    *sheet = (grades){0};
    const results *all = &sheet->all;
    bool has_pseudonyms = store_keep_pseudonyms(db, error);
    if (!has_pseudonyms) {
        console_warn("%s", error->message);
    }
    if (!results_load(db, run, &sheet->all, error) || !check_complete(db, all, error) ||
        !recall_entrants(db, run, all->entrant_count + all->rejected_count, &sheet->records,
                         error) ||
        !grouping_of(db, all, "family", &sheet->families, error)) {
        return false;
    }
    sheet->standings = standings_of(all);
    list_works(sheet);
    list_rows(sheet, has_pseudonyms);
    return read_matches(db, sheet, error);
}

bool grades_mark(store *db, grades *sheet, const mark_scale *scale, desc_error *error) {
    const mark_curve *curve = &sheet->curve;
    if (!curve_fit(db, scale, &sheet->all, sheet->standings, &sheet->curve, error)) {
        return false;
    }
    bool rests_on_chance = false;
    for (const curve_point *point = curve->points; point < curve->points + curve->count; point++) {
        if (point->entrant) {
            graded_work *anchor = &sheet->works[point->entrant - sheet->standings];
            anchor->is_anchor = true;
            rests_on_chance |= anchor->is_provisional;
        }
    }
    for (size_t i = 0; curve->count > 0 && i < sheet->work_count; i++) {
        graded_work *work = &sheet->works[i];
        if (work->standing) {
            work->mark =
                curve_mark(curve, standing_measure(work->standing, sheet->all.settings.rank_by));
            work->is_provisional |= rests_on_chance;
        } else if (work->record->rejection != REJECTED_UNDECIDED) {
            work->mark = 0;
        }
    }
    return true;
}

double grades_top_mark(const grades *sheet) {
    return curve_mark(&sheet->curve, INFINITY);
}

char *grade_name_with_id(const grade *row) {
    return row->student_id && strcmp(row->student_id, row->name) != 0
               ? string_format("%s (%s)", row->name, row->student_id)
               : string_copy(row->name);
}

void grades_free(grades *sheet) {
    for (size_t i = 0; i < sheet->count; i++) {
        free(sheet->rows[i].review);
        string_list_free(&sheet->rows[i].same_moves_as);
    }
    free(sheet->rows);
    free(sheet->works);
    string_list_free(&sheet->excluded);
    string_list_free(&sheet->absent);
    free(sheet->curve.points);
    grouping_free(&sheet->families);
    entrant_records_free(sheet->records, sheet->all.entrant_count + sheet->all.rejected_count);
    free(sheet->standings);
    results_free(&sheet->all);
    *sheet = (grades){0};
}
