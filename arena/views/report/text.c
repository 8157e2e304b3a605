/* A report for people: a plain table or Markdown. */
#include "arena/views/report/parts.h"

#include <inttypes.h>

#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/inputs/submissions/submission.h"
#include "arena/views/report/hints.h"

#define SAY(of, ...) table_remark((of)->out, (of)->style.format, __VA_ARGS__)

static void print_legend(const report *of) {
    for (size_t i = 0; i + 1 < of->all->entrant_count; i++) {
        if (!standing_is_clear_of_next(&of->standings[i])) {
            SAY(of, "~ The lead over the next is within noise (%s test over %zu grid%s, 95%%).",
                of->all->max_grids > 0 ? "sequential" : "paired", of->all->grid_count,
                plural((long long)of->all->grid_count));
            break;
        }
    }
    if (of->all->settings.rank_by == RANK_BY_SHARE) {
        SAY(of, "Ranked by share: the mean, over the grids, of the possible gain that was made.");
    }
}

static void print_faults(const report *of) {
    for (size_t i = 0; i < of->all->entrant_count; i++) {
        const entrant_totals *each = of->standings[i].totals;
        if (each->faults.count > 0 && !of->style.standings_only) {
            SAY(of, "%s", "");
            SAY(of, "%s: %" PRId64 " fault%s, first on %s (%s)", each->name, each->faults.count,
                plural(each->faults.count), of->all->grids[each->faults.first.grid].name,
                desc_outcome_names[each->faults.outcome]);
            SAY(of, "  %s", each->faults.words);
        }
    }
}

static void print_rejections(const report *of) {
    if (of->all->rejected_count > 0) {
        SAY(of, "%s", "");
        SAY(of, "Rejected, and not ranked:");
    }
    for (size_t i = 0; i < of->all->rejected_count; i++) {
        SAY(of, "  %s: %s", of->all->rejected[i].name, of->all->rejected[i].reason);
    }
}

static void print_unused_files(const report *of) {
    const results *all = of->all;
    bool has_heading = false;
    for (const entrant_totals *each = all->entrants; each < all->entrants + all->entrant_count;
         each++) {
        char *note = submission_left_out_note(&each->submitted);
        if (note && !has_heading) {
            SAY(of, "%s", "");
            SAY(of, "Code that was left out:");
            has_heading = true;
        }
        if (note) {
            SAY(of, "  %s: %s", each->name, note);
        }
        free(note);
    }
    if (all->passed_over.count > 0) {
        SAY(of, "%s", "");
        SAY(of, "Passed over, as no entrant's:");
    }
    for (size_t i = 0; i < all->passed_over.count; i++) {
        SAY(of, "  %s", all->passed_over.items[i]);
    }
}

static void print_tally(const report *of) {
    const results *all = of->all;
    char *tally = report_tally(all);
    SAY(of, "%s", "");
    SAY(of, "Run %" PRId64 ", %s", all->run, tally);
    free(tally);
    char *gap = report_gap(all);
    if (gap) {
        SAY(of, "%s", gap);
    }
    free(gap);
    notice_print(of->out, of->style.format, all, !of->style.standings_only);
}

/* The first fault if there is one, or else the winner's best grid. */
static bool choose_match(const report *of, match_place *place) {
    for (size_t i = 0; i < of->all->entrant_count; i++) {
        if (of->standings[i].totals->faults.count > 0) {
            *place = of->standings[i].totals->faults.first;
            return true;
        }
    }
    return standings_showpiece(of->all, of->standings, place);
}

static void print_next_command(const report *of) {
    match_place place;
    if (of->style.format == FORMAT_TABLE && !of->style.without_hints &&
        !store_is_temporary(of->db) && of->all->missing == 0 && choose_match(of, &place)) {
        char *hint = hint_replay(of->db, of->all, &place, NULL);
        SAY(of, "Watch a match: %s", hint);
        free(hint);
    }
}

bool report_print_text(const report *of, desc_error *error) {
    if (of->style.with_moves) {
        if (!report_print_matches(of, error)) {
            return false;
        }
        fputc('\n', of->out);
    }
    if (of->style.by_grid) {
        report_print_by_grid(of);
        fputc('\n', of->out);
    }
    if (of->groups.by) {
        groups_print_standings(of->out, of->style.format, &of->groups);
        fputc('\n', of->out);
    }
    report_print_standings(of);
    print_legend(of);
    print_faults(of);
    print_rejections(of);
    print_unused_files(of);
    print_tally(of);
    print_next_command(of);
    return true;
}
