#include "arena/contest/grade/grades.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/store/merge.h"
#include "arena/store/pseudonyms.h"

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

static void list_rows(grades *sheet) {
    const results *all = &sheet->all;
    sheet->count = all->entrant_count + all->rejected_count;
    sheet->rows = allocate(sheet->count, sizeof *sheet->rows);
    for (size_t i = 0; i < all->entrant_count; i++) {
        const standing *each = &sheet->standings[i];
        sheet->rows[i] = (grade){each->totals->name, &each->totals->submitted,
                                 &sheet->records[each->entrant], .standing = each, .mark = NAN};
    }
    for (size_t i = all->entrant_count; i < sheet->count; i++) {
        const rejected_entrant *each = &all->rejected[i - all->entrant_count];
        sheet->rows[i] =
            (grade){each->name,
                    &each->submitted,
                    &sheet->records[i],
                    .rejection = each->reason,
                    .mark = NAN,
                    .is_provisional = sheet->records[i].rejection == REJECTED_BY_CHANCE};
    }
}

static void give_pseudonyms(store *db, grades *sheet) {
    pseudonym_key key;
    desc_error error;
    if (!pseudonym_key_load(db, &key, &error)) {
        console_warn("%s", error.message);
        return;
    }
    for (grade *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        row->pseudonym = pseudonym_of(&key, row->name, row->record->bundled_as);
    }
}

/* One entrant's matches, in brief. */
typedef struct play_summary {
    grade *row;
    digest moves; /* a hash chain over its matches */
    int64_t steps;
} play_summary;

static void add_match(void *context, const match_place *place, const match_result *result) {
    play_summary *summary = (play_summary *)context + place->entrant;
    char *chained = string_format("%s %s", summary->moves.hex, result->moves);
    summary->moves = digest_of_text(chained);
    free(chained);
    summary->steps += result->steps;
    summary->row->outcomes[result->outcome]++;
    summary->row->by_chance += result->by_chance;
    summary->row->is_provisional |= result->by_chance;
}

static int by_moves(const void *left, const void *right) {
    const play_summary *a = left, *b = right;
    int order = strcmp(a->moves.hex, b->moves.hex);
    return order ? order : (a->row > b->row) - (a->row < b->row);
}

static void link_alike(play_summary *summaries, size_t count) {
    qsort(summaries, count, sizeof *summaries, by_moves);
    for (size_t i = 1; i < count; i++) {
        grade *before = summaries[i - 1].row, *row = summaries[i].row;
        if (summaries[i].steps > 0 &&
            strcmp(summaries[i - 1].moves.hex, summaries[i].moves.hex) == 0) {
            before->first_alike = before->first_alike ? before->first_alike : before;
            before->next_alike = row;
            row->first_alike = before->first_alike;
        }
    }
}

static bool read_matches(store *db, grades *sheet, desc_error *error) {
    size_t count = sheet->all.entrant_count;
    play_summary *summaries = allocate(count, sizeof *summaries);
    for (size_t i = 0; i < count; i++) {
        summaries[sheet->standings[i].entrant].row = &sheet->rows[i];
    }
    bool ok = results_each_match(db, &sheet->all, true, add_match, summaries, error);
    link_alike(summaries, count);
    free(summaries);
    return ok;
}

bool grades_load(store *db, int64_t run, grades *sheet, desc_error *error) {
    *sheet = (grades){0};
    const results *all = &sheet->all;
    if (!results_load(db, run, &sheet->all, error) || !check_complete(db, all, error) ||
        !recall_scale(db, run, &sheet->run_scale, error) ||
        !recall_entrants(db, run, all->entrant_count + all->rejected_count, &sheet->records,
                         error) ||
        !grouping_of(db, all, "family", &sheet->families, error)) {
        return false;
    }
    sheet->standings = standings_of(all);
    list_rows(sheet);
    give_pseudonyms(db, sheet);
    return read_matches(db, sheet, error);
}

bool grades_mark(grades *sheet, const mark_scale *scale, desc_error *error) {
    const mark_curve *curve = &sheet->curve;
    if (!curve_fit(scale, &sheet->all, sheet->standings, &sheet->curve, error)) {
        return false;
    }
    bool rests_on_chance = false;
    for (const curve_point *point = curve->points; point < curve->points + curve->count; point++) {
        if (point->entrant) {
            grade *row = &sheet->rows[point->entrant - sheet->standings];
            row->is_anchor = true;
            rests_on_chance |= row->is_provisional;
        }
    }
    for (grade *row = sheet->rows; curve->count > 0 && row < sheet->rows + sheet->count; row++) {
        row->mark =
            row->standing
                ? curve_mark(curve, standing_measure(row->standing, sheet->all.settings.rank_by))
                : 0;
        row->is_provisional |= row->standing && rests_on_chance;
    }
    return true;
}

double grades_top_mark(const grades *sheet) {
    return curve_mark(&sheet->curve, INFINITY);
}

void grades_free(grades *sheet) {
    for (size_t i = 0; i < sheet->count; i++) {
        free(sheet->rows[i].pseudonym);
    }
    free(sheet->rows);
    free(sheet->curve.points);
    scale_free(&sheet->run_scale);
    grouping_free(&sheet->families);
    entrant_records_free(sheet->records, sheet->all.entrant_count + sheet->all.rejected_count);
    free(sheet->standings);
    results_free(&sheet->all);
    *sheet = (grades){0};
}
