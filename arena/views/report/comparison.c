#include "arena/views/report/comparison.h"

#include <math.h>

#include "arena/base/clock.h"
#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/views/report/fault_hints.h"
#include "arena/views/report/groups.h"
#include "arena/views/report/hints.h"
#include "arena/views/report/notice.h"
#include "arena/views/report/report.h"
#include "core/analysis/analysis.h"

static char *regression_command(const store *db, const head_to_head *pair, const regression *of) {
    match_place place = {pair->all->run, pair->b, of->grid, of->repeat};
    return hint_match(hint_program(false), "replay", db, pair->all, &place,
                      pair->all->entrants[pair->a].name);
}

/* NULL if the grid is too large. */
static char *analysis_command(const store *db, const head_to_head *pair, const regression *of) {
    const grid_facts *grid = &pair->all->grids[of->grid];
    match_place place = {pair->all->run, pair->b, of->grid, of->repeat};
    return grid->rows * grid->cols > DESC_ANALYSIS_MAX_CELLS
               ? NULL
               : hint_match(hint_program(false), "analyse", db, pair->all, &place, NULL);
}

/* ---- As data ---- */

static json_t *regressions_json(const store *db, const head_to_head *pair) {
    const results *all = pair->all;
    json_t *list = must(json_array());
    for (size_t i = 0; i < pair->regression_count; i++) {
        size_t grid = pair->worst[i].grid;
        char *command = regression_command(db, pair, &pair->worst[i]);
        char *analyse = analysis_command(db, pair, &pair->worst[i]);
        json_array_append_new(
            list,
            json_pack("{so sf sf so so}", "grid", json_text(all->grids[grid].name), "a",
                      cell_mean(all, pair->a, grid), "b", cell_mean(all, pair->b, grid), "command",
                      json_text(command), "analyse", analyse ? json_text(analyse) : json_null()));
        free(analyse);
        free(command);
    }
    return list;
}

static json_t *groups_json(const head_to_head *pair) {
    const grouping *groups = &pair->groups;
    json_t *list = must(json_array());
    for (size_t i = 0; i < groups->count; i++) {
        head_to_head within = head_to_head_between(&groups->items[i].part, pair->a, pair->b);
        json_t *object = group_json(&groups->items[i]);
        verdict_add_json(object, &within);
        json_array_append_new(list, object);
    }
    return list;
}

json_t *comparison_json(const store *db, const head_to_head *pair) {
    const results *all = pair->all;
    json_t *object = verdict_json(pair);
    if (pair->groups.by) {
        json_object_set_new(object, "groups", groups_json(pair));
    }
    json_object_set_new(
        object, "max_cpu_ms",
        must(json_pack("{sf sf}", "a", (double)all->entrants[pair->a].most_cpu_us / US_PER_MS, "b",
                       (double)all->entrants[pair->b].most_cpu_us / US_PER_MS)));
    json_object_set_new(object, "regressions", regressions_json(db, pair));
    json_object_set_new(object, "played", json_integer(all->played));
    json_object_set_new(object, "reused", json_integer(all->reused));
    if (all->by_chance.count > 0) {
        json_object_set_new(object, "notice", notice_json(all, true));
    }
    return object;
}

static const column data_columns[] = {{"group", COLUMN_TEXT},
                                      {"a", COLUMN_TEXT},
                                      {"b", COLUMN_TEXT},
                                      {"pairs", COLUMN_NUMBER},
                                      {"mean_difference", COLUMN_NUMBER},
                                      {"ci_low", COLUMN_NUMBER},
                                      {"ci_high", COLUMN_NUMBER},
                                      {"wins", COLUMN_NUMBER},
                                      {"ties", COLUMN_NUMBER},
                                      {"losses", COLUMN_NUMBER},
                                      {"verdict", COLUMN_TEXT},
                                      {"by", COLUMN_TEXT},
                                      {"share_mean_difference", COLUMN_NUMBER},
                                      {"share_ci_low", COLUMN_NUMBER},
                                      {"share_ci_high", COLUMN_NUMBER},
                                      {"share_verdict", COLUMN_TEXT},
                                      {"typical_ci_low", COLUMN_NUMBER},
                                      {"typical_ci_high", COLUMN_NUMBER},
                                      {"typical_verdict", COLUMN_TEXT},
                                      {"share_typical_ci_low", COLUMN_NUMBER},
                                      {"share_typical_ci_high", COLUMN_NUMBER},
                                      {"share_typical_verdict", COLUMN_TEXT},
                                      {"grids_needed", COLUMN_NUMBER},
                                      {"rare_loss", COLUMN_NUMBER}};

static void add_figure(table *rows, const comparison *test, double figure) {
    table_add_real(rows, "%.15g", test->pairs > 0 && isfinite(figure) ? figure : NAN);
}

static void add_interval(table *rows, const comparison *test) {
    add_figure(rows, test, test->low);
    add_figure(rows, test, test->high);
}

static void add_verdict(table *rows, const comparison *test) {
    table_add_text(rows, test->pairs > 0 ? verdict_name(test->verdict) : "");
}

static void add_tally(table *rows, const comparison *test) {
    table_add(rows, "%zu", test->wins);
    table_add(rows, "%zu", test->ties);
    table_add(rows, "%zu", test->losses);
}

static void add_row(table *rows, const head_to_head *pair) {
    const answers *total = &pair->total, *share = &pair->share;
    const answers *decisive = head_to_head_decisive(pair);
    table_add_text(rows, pair->all->entrants[pair->a].name);
    table_add_text(rows, pair->all->entrants[pair->b].name);
    table_add(rows, "%zu", total->average.pairs);
    add_figure(rows, &total->average, total->average.mean);
    add_interval(rows, &total->average);
    add_tally(rows, &total->average);
    add_verdict(rows, &decisive->average);
    table_add_text(rows, measure_name(pair->all->settings.rank_by));
    add_figure(rows, &share->average, share->average.mean);
    add_interval(rows, &share->average);
    add_verdict(rows, &share->average);
    add_interval(rows, &total->typical);
    add_verdict(rows, &decisive->typical);
    add_interval(rows, &share->typical);
    add_verdict(rows, &share->typical);
    add_figure(rows, &decisive->average,
               decisive->grids_needed ? (double)decisive->grids_needed : NAN);
    add_figure(rows, &decisive->average, decisive->rare_loss);
}

static void comparison_print_csv(const head_to_head *pair) {
    size_t skipped = pair->groups.by ? 0 : 1;
    table *rows =
        table_start(stdout, FORMAT_CSV, data_columns + skipped, COUNT_OF(data_columns) - skipped);
    if (!pair->groups.by) {
        add_row(rows, pair);
    }
    for (size_t i = 0; i < pair->groups.count; i++) {
        head_to_head within = head_to_head_between(&pair->groups.items[i].part, pair->a, pair->b);
        table_add_text(rows, pair->groups.items[i].name);
        add_row(rows, &within);
    }
    table_finish(rows);
}

/* ---- As text ---- */

#define SAY(...) table_remark(stdout, format, __VA_ARGS__)

static const char *name_of(const head_to_head *pair, size_t who) {
    return pair->all->entrants[who].name;
}

/* The run may have other entrants too. */
static bool is_in(const head_to_head *pair, size_t who) {
    return who == pair->a || who == pair->b;
}

/* How near each came to the limit, and its faults. */
static void print_conduct(const head_to_head *pair, output_format format) {
    const results *all = pair->all;
    for (size_t i = 0; i < all->entrant_count; i++) {
        if (is_in(pair, i)) {
            SAY("  cpu     %s used at most %s for a match, of the %s allowed", name_of(pair, i),
                format_cpu(all->entrants[i].most_cpu_us).text,
                format_duration(all->settings.limits.cpu_us).text);
        }
    }
    for (size_t i = 0; i < all->entrant_count; i++) {
        const incidents *faults = &all->entrants[i].faults;
        if (is_in(pair, i) && faults->count > 0) {
            SAY("  faults  %s in %s, first on %s (%s)", name_of(pair, i),
                count_of_matches(faults->count).text, all->grids[faults->first.grid].name,
                desc_outcome_names[faults->outcome]);
        }
    }
}

static void add_group_row(table *rows, const head_to_head *pair, const group *of) {
    head_to_head within = head_to_head_between(&of->part, pair->a, pair->b);
    const comparison *total = &within.total.typical, *share = &within.share.typical;
    table_add_text(rows, of->name);
    table_add(rows, "%zu", total->pairs);
    add_tally(rows, total);
    table_add_text(rows, format_difference(total->mean, RANK_BY_TOTAL).text);
    table_add_text(rows,
                   share->pairs > 0 ? format_difference(share->mean, RANK_BY_SHARE).text : "");
    table_add_text(rows, typical_in_words(&head_to_head_decisive(&within)->typical));
}

static void print_groups(const head_to_head *pair, output_format format) {
    const grouping *groups = &pair->groups;
    const column columns[] = {{groups->by, COLUMN_TEXT}, {"grids", COLUMN_NUMBER},
                              {"won", COLUMN_NUMBER},    {"tied", COLUMN_NUMBER},
                              {"lost", COLUMN_NUMBER},   {"points", COLUMN_FIGURE},
                              {"share", COLUMN_FIGURE},  {"typical", COLUMN_TEXT}};
    putchar('\n');
    table *rows = table_start(stdout, format, columns, COUNT_OF(columns));
    bool has_too_few = false;
    for (size_t i = 0; i < groups->count; i++) {
        add_group_row(rows, pair, &groups->items[i]);
        has_too_few |= groups->items[i].part.grid_count < MIN_DECISIVE_PAIRS;
    }
    table_finish(rows);
    if (has_too_few) {
        SAY("A group takes %d grids to rule out chance; --gen draws more with --count.",
            MIN_DECISIVE_PAIRS);
    }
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
    char *command = pair->regression_count > 0 ? analysis_command(db, pair, pair->worst) : NULL;
    if (command) {
        SAY("To find the moves that lost the points on %s:", all->grids[pair->worst->grid].name);
        SAY("      %s", command);
    }
    free(command);
}

static void print_fault_commands(store *db, const head_to_head *pair, output_format format) {
    const results *all = pair->all;
    for (size_t i = 0; i < all->entrant_count && !store_is_temporary(db); i++) {
        if (is_in(pair, i) && all->entrants[i].faults.count > 0) {
            char *hint = hint_fault(hint_program(false), db, all, &all->entrants[i].faults);
            SAY("%s", "");
            SAY("The first fault of %s: %s", all->entrants[i].name, all->entrants[i].faults.words);
            SAY("  to see it: %s", hint);
            free(hint);
        }
    }
}

static void print_text(store *db, const head_to_head *pair, const follow_up *next,
                       output_format format) {
    verdict_print(stdout, format, pair, next);
    print_conduct(pair, format);
    if (pair->groups.by) {
        print_groups(pair, format);
    }
    print_regressions(db, pair, format);
    print_fault_commands(db, pair, format);
    if (!next) {
        return;
    }
    char *tally = report_tally(pair->all);
    SAY("%s", "");
    SAY("%s", tally);
    free(tally);
}

void comparison_print_interim(const comparison *so_far, ranking measure) {
    console_note("%5zu grids, %zu won, %zu lost: %s %s, 95%% interval %s to %s", so_far->pairs,
                 so_far->wins, so_far->losses, measure_name(measure),
                 format_difference(so_far->mean, measure).text,
                 format_difference(so_far->low, measure).text,
                 format_difference(so_far->high, measure).text);
}

void comparison_print(store *db, const head_to_head *pair, const follow_up *next,
                      output_format format) {
    if (format == FORMAT_JSON) {
        json_print(stdout, comparison_json(db, pair));
    } else if (format == FORMAT_CSV) {
        comparison_print_csv(pair);
    } else {
        print_text(db, pair, next, format);
    }
    notice_print(stdout, format, pair->all, true);
}
