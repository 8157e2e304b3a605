#include "arena/views/report/comparison_parts.h"

#include <math.h>

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/views/report/notice.h"
#include "arena/views/report/report.h"

#define SAY(...) table_remark(stdout, format, __VA_ARGS__)

static const char *name_of(const head_to_head *pair, size_t who) {
    return pair->all->entrants[who].name;
}

static void print_verdict(const head_to_head *pair, output_format format) {
    const comparison *test = head_to_head_decisive(pair);
    const char *a = name_of(pair, pair->a), *b = name_of(pair, pair->b);
    const char *by = measure_name(pair->all->settings.rank_by);
    if (test->verdict != VERDICT_UNCLEAR) {
        SAY("%s is %s than %s, by %s.", b, verdict_name(test->verdict), a, by);
    } else if (pair->total.ties == pair->total.pairs) {
        SAY("It is unclear whether %s is better than %s: they score the same on every grid.", b, a);
    } else {
        SAY("It is unclear whether %s is better than %s, by %s.", b, a, by);
    }
}

/* What a reader of the verdict alone would miss. */
static void print_disagreements(const head_to_head *pair, output_format format) {
    ranking other = pair->all->settings.rank_by == RANK_BY_SHARE ? RANK_BY_TOTAL : RANK_BY_SHARE;
    const comparison *test = head_to_head_decisive(pair);
    verdict otherwise = head_to_head_by(pair, other)->verdict;
    if (otherwise != VERDICT_UNCLEAR && otherwise != test->verdict) {
        SAY("By %s, though, it is clearly %s (--by %s).", measure_name(other),
            verdict_name(otherwise), measure_name(other));
    }
    if (test->wins > test->losses && test->mean < 0) {
        SAY("The wins and the mean point opposite ways: it wins more often, but loses by more.");
    } else if (test->wins < test->losses && test->mean > 0) {
        SAY("The wins and the mean point opposite ways: it loses more often, but wins by more.");
    }
}

/* What the grids that were played cannot tell. */
static void print_doubts(const head_to_head *pair, output_format format) {
    ranking measure = pair->all->settings.rank_by;
    const comparison *test = head_to_head_decisive(pair);
    const char *unit = measure == RANK_BY_SHARE ? "in share" : "points a grid";
    if (!isnan(pair->rare_loss)) {
        SAY("A rare failure is not ruled out: a total loss on 1 grid in %.0f cancels the lead.",
            pair->rare_loss);
    }
    if (test->verdict != VERDICT_UNCLEAR || pair->a == pair->b) {
        return;
    }
    if (pair->all->max_grids > 0 && test->pairs >= MIN_DECISIVE_PAIRS) {
        SAY("After %zu grids, a difference from %s to %s %s could still hide.", test->pairs,
            format_difference(test->low, measure).text, format_difference(test->high, measure).text,
            unit);
    } else if (pair->total.ties < pair->total.pairs) {
        SAY("More grids may tell: `desc compare --until-clear --gen mixed` draws them.");
    }
}

static void print_measure(const head_to_head *pair, ranking measure, output_format format) {
    const comparison *test = head_to_head_by(pair, measure);
    const char *name = measure_name(measure), *unit = measure == RANK_BY_SHARE ? "" : " points";
    if (test->pairs == 0) {
        SAY("  %s   unknown: the grids are too large for bounds", name);
    } else if (test->pairs < MIN_DECISIVE_PAIRS) {
        SAY("  %s   %s%s a grid; it takes %d grids to rule out chance", name,
            format_difference(test->mean, measure).text, unit, MIN_DECISIVE_PAIRS);
    } else {
        SAY("  %s   %s%s a grid, 95%% interval %s to %s: %s", name,
            format_difference(test->mean, measure).text, unit,
            format_difference(test->low, measure).text, format_difference(test->high, measure).text,
            verdict_name(test->verdict));
    }
    if (test->pairs > 0 && test->pairs < pair->total.pairs) {
        SAY("          over the %zu grid%s with a bound", test->pairs,
            plural((long long)test->pairs));
    }
}

static void print_figures(const head_to_head *pair, output_format format) {
    const results *all = pair->all;
    SAY("%s", "");
    print_measure(pair, RANK_BY_TOTAL, format);
    print_measure(pair, RANK_BY_SHARE, format);
    SAY("  grids   %zu: %zu won, %zu tied, %zu lost", pair->total.pairs, pair->total.wins,
        pair->total.ties, pair->total.losses);
    for (size_t i = 0; i < all->entrant_count; i++) {
        const incidents *faults = &all->entrants[i].faults;
        if (faults->count > 0) {
            SAY("  faults  %s in %s, first on %s (%s)", name_of(pair, i),
                count_of_matches(faults->count).text, all->grids[faults->first.grid].name,
                desc_outcome_names[faults->outcome]);
        }
    }
}

static void add_group_row(table *rows, const group *of) {
    head_to_head within = head_to_head_of(&of->part);
    table_add_text(rows, of->name);
    table_add(rows, "%zu", within.total.pairs);
    table_add(rows, "%zu", within.total.wins);
    table_add(rows, "%zu", within.total.ties);
    table_add(rows, "%zu", within.total.losses);
    table_add_text(rows, format_difference(within.total.mean, RANK_BY_TOTAL).text);
    table_add_text(rows, within.share.pairs > 0
                             ? format_difference(within.share.mean, RANK_BY_SHARE).text
                             : "");
    table_add_text(rows, verdict_name(head_to_head_decisive(&within)->verdict));
}

static void print_groups(const grouping *groups, output_format format) {
    const column columns[] = {{groups->by, COLUMN_TEXT}, {"grids", COLUMN_NUMBER},
                              {"won", COLUMN_NUMBER},    {"tied", COLUMN_NUMBER},
                              {"lost", COLUMN_NUMBER},   {"points", COLUMN_FIGURE},
                              {"share", COLUMN_FIGURE},  {"verdict", COLUMN_TEXT}};
    putchar('\n');
    table *rows = table_start(stdout, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < groups->count; i++) {
        add_group_row(rows, &groups->items[i]);
    }
    table_finish(rows);
}

static void print_regressions(const store *db, const head_to_head *pair, output_format format) {
    const results *all = pair->all;
    if (pair->regression_count > 0) {
        SAY("%s", "");
        SAY("Worst regression%s:", plural((long long)pair->regression_count));
    }
    for (size_t i = 0; i < pair->regression_count; i++) {
        const regression *each = &pair->worst[i];
        bool by_share = all->settings.rank_by == RANK_BY_SHARE;
        char *command = regression_command(db, pair, each);
        SAY(by_share ? "  %+.3g on %s (%.10g points against %.10g)"
                     : "  %+.10g on %s (%.10g against %.10g)",
            -each->loss, all->grids[each->grid].name, cell_mean(all, pair->b, each->grid),
            cell_mean(all, pair->a, each->grid));
        SAY("      %s", command);
        free(command);
    }
}

static void print_text(const store *db, const head_to_head *pair, output_format format) {
    print_verdict(pair, format);
    print_disagreements(pair, format);
    print_doubts(pair, format);
    print_figures(pair, format);
    if (pair->groups.by) {
        print_groups(&pair->groups, format);
    }
    print_regressions(db, pair, format);
    char *tally = report_tally(pair->all);
    SAY("%s", "");
    SAY("%s", tally);
    free(tally);
}

void comparison_print_interim(const comparison *so_far, ranking measure) {
    console_note("%5zu grids: %s %s, 95%% interval %s to %s", so_far->pairs, measure_name(measure),
                 format_difference(so_far->mean, measure).text,
                 format_difference(so_far->low, measure).text,
                 format_difference(so_far->high, measure).text);
}

void comparison_print(const store *db, const head_to_head *pair, output_format format) {
    if (format == FORMAT_JSON) {
        json_print(stdout, comparison_json(db, pair));
    } else if (format == FORMAT_CSV) {
        comparison_print_csv(pair);
    } else {
        print_text(db, pair, format);
    }
    notice_print(stdout, format, pair->all, true);
}
