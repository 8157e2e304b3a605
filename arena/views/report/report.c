#include "arena/views/report/report.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/intake/submissions/submission.h"
#include "arena/store/figures.h"
#include "arena/views/report/fault_hints.h"
#include "arena/views/report/groups.h"
#include "arena/views/report/hints.h"
#include "arena/views/report/match_rows.h"
#include "arena/views/report/notice.h"
#include "arena/views/report/verdict.h"

typedef struct report {
    FILE *out;
    store *db;
    const results *all;
    const standing *standings;
    report_style style;
    grouping groups;
} report;

static match_row report_row(const report *of, const match_place *place,
                            const match_result *result) {
    return (match_row){of->all->entrants[place->entrant].name, of->all->grids[place->grid].name,
                       place->repeat, result, of->style.with_moves};
}

/* ---- Tables ---- */

static const char *lead_in_words(const report *of, size_t place) {
    if (place + 1 == of->all->entrant_count) {
        return "";
    }
    return standing_is_clear_of_next(&of->standings[place]) ? "clear" : "~";
}

static void report_print_standings(const report *of) {
    static const column columns[] = {{"rank", COLUMN_NUMBER},     {"strategy", COLUMN_TEXT},
                                     {"total", COLUMN_NUMBER},    {"mean", COLUMN_NUMBER},
                                     {"share", COLUMN_NUMBER},    {"won", COLUMN_NUMBER},
                                     {"crunched", COLUMN_NUMBER}, {"faults", COLUMN_NUMBER},
                                     {"cpu", COLUMN_FIGURE},      {"lead", COLUMN_TEXT}};
    table *rows = table_start(of->out, of->style.format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < of->all->entrant_count; i++) {
        const standing *each = &of->standings[i];
        table_add_integer(rows, each->rank);
        table_add_text(rows, each->totals->name);
        table_add_integer(rows, each->totals->total);
        table_add_real(rows, "%.1f", each->mean);
        table_add_real(rows, "%.3f", each->share);
        table_add_integer(rows, each->grids_won);
        table_add_integer(rows, each->totals->crunched);
        table_add_integer(rows, each->totals->faults.count);
        table_add_text(rows, format_cpu(each->totals->cpu_us).text);
        table_add_text(rows, lead_in_words(of, i));
    }
    table_finish(rows);
}

static void add_grid_row(table *rows, const report *of, size_t grid) {
    const grid_facts *facts = &of->all->grids[grid];
    table_add_text(rows, facts->name);
    for (size_t i = 0; i < of->all->entrant_count; i++) {
        table_add_real(rows, of->all->settings.repeats > 1 ? "%.1f" : "%.0f",
                       cell_mean(of->all, of->standings[i].entrant, grid));
    }
    table_add_real(rows, "%.0f", facts->has_bound ? (double)facts->bound : NAN);
}

static void report_print_by_grid(const report *of) {
    size_t count = of->all->entrant_count + 2;
    column *columns = allocate(count, sizeof *columns);
    columns[0] = (column){"grid", COLUMN_TEXT};
    for (size_t i = 0; i < of->all->entrant_count; i++) {
        columns[1 + i] = (column){of->standings[i].totals->name, COLUMN_NUMBER};
    }
    columns[count - 1] = (column){"(bound)", COLUMN_NUMBER};
    table *rows = table_start(of->out, of->style.format, columns, count);
    for (size_t grid = 0; grid < of->all->grid_count; grid++) {
        add_grid_row(rows, of, grid);
    }
    table_finish(rows);
    free(columns);
}

typedef struct listing {
    const report *of;
    match_rows rows;
} listing;

static void add_match(void *context, const match_place *place, const match_result *result) {
    const listing *to = context;
    match_row row = report_row(to->of, place, result);
    match_rows_add(&to->rows, &row);
}

static bool report_print_matches(const report *of, desc_error *error) {
    string_list figures = {0};
    bool ok = figures_list(of->db, of->all, &figures, error);
    listing to = {of, match_rows_start(of->out, of->style.format, of->style.with_moves, figures)};
    ok = ok && results_each_match(of->db, of->all, of->style.with_moves, add_match, &to, error);
    match_rows_finish(&to.rows);
    return ok;
}

/* A run of `compare`, or the check that ends `tune`. Its intervals tell of the grids' size. */
static bool shows_comparison(const report *of) {
    const char *made_by = of->all->command;
    return (strcmp(made_by, "compare") == 0 || strcmp(made_by, "tune") == 0) &&
           of->all->entrant_count == 2 && !of->style.standings_only;
}

/* ---- As text ---- */

#define SAY(of, ...) table_remark((of)->out, (of)->style.format, __VA_ARGS__)

static void print_legend(const report *of) {
    for (size_t i = 0; i + 1 < of->all->entrant_count; i++) {
        if (!standing_is_clear_of_next(&of->standings[i])) {
            SAY(of, "~ The lead over the next is within noise (paired test over %zu grid%s, 95%%).",
                of->all->grid_count, plural((long long)of->all->grid_count));
            break;
        }
    }
    if (of->all->settings.rank_by == RANK_BY_SHARE) {
        SAY(of, "Ranked by share: the mean, over the grids, of the possible gain that was made.");
    }
}

static bool shows_hints(const report *of) {
    return of->style.format == FORMAT_TABLE && !of->style.without_hints &&
           !store_is_temporary(of->db);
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
            if (shows_hints(of)) {
                const char *program = hint_program(of->style.may_be_published);
                char *hint = hint_fault(program, of->db, of->all, &each->faults);
                SAY(of, "  to see it: %s", hint);
                free(hint);
            }
        }
    }
}

static void print_rejections(const report *of) {
    if (of->all->rejected_count > 0) {
        SAY(of, "%s", "");
        SAY(of, "Rejected, and not ranked:");
    }
    for (size_t i = 0; i < of->all->rejected_count; i++) {
        SAY(of, "  %s: %s", of->all->rejected[i].name, of->all->rejected[i].rejection);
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
    const char *withheld = notice_of_withholding(of->style.anonymous, of->style.standings_only);
    if (withheld) {
        SAY(of, "%s", withheld);
    }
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
    if (shows_hints(of) && of->all->missing == 0 && choose_match(of, &place)) {
        const char *program = hint_program(of->style.may_be_published);
        char *hint = hint_match(program, "replay", of->db, of->all, &place, NULL);
        SAY(of, "Watch a match: %s", hint);
        free(hint);
    }
}

static bool report_print_text(const report *of, desc_error *error) {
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
    if (shows_comparison(of)) {
        head_to_head pair = head_to_head_of(of->all);
        SAY(of, "%s", "");
        verdict_print(of->out, of->style.format, &pair, NULL);
    }
    print_faults(of);
    print_rejections(of);
    print_unused_files(of);
    print_tally(of);
    print_next_command(of);
    return true;
}

/* ---- As data ---- */

typedef struct json_report {
    const report *of;
    json_writer *json;
} json_report;

/* CPU time is left out, so that the same tournament gives the same standings. */
static void print_standings(const report *of, json_writer *json) {
    json_open(json, "standings", '[');
    for (size_t i = 0; i < of->all->entrant_count; i++) {
        const standing *each = &of->standings[i];
        bool within_noise = i + 1 < of->all->entrant_count && !standing_is_clear_of_next(each);
        json_put(json, NULL,
                 json_pack(
                     "{sI so sI sI sI so so sI sI sb}", "rank", (json_int_t)each->rank, "strategy",
                     json_text(each->totals->name), "total", (json_int_t)each->totals->total,
                     "matches", (json_int_t)each->totals->matches, "faults",
                     (json_int_t)each->totals->faults.count, "mean", json_finite(each->mean),
                     "share", json_finite(each->share), "won", (json_int_t)each->grids_won,
                     "crunched", (json_int_t)each->totals->crunched, "within_noise", within_noise));
    }
    json_close(json, ']');
}

static void print_grids(const report *of, json_writer *json) {
    json_open(json, "grids", '[');
    for (size_t grid = 0; grid < of->all->grid_count; grid++) {
        const grid_facts *facts = &of->all->grids[grid];
        json_t *means = must(json_object());
        for (size_t i = 0; i < of->all->entrant_count; i++) {
            json_object_set_new(means, of->all->entrants[i].name,
                                json_finite(cell_mean(of->all, i, grid)));
        }
        json_put(json, NULL,
                 json_pack("{so sI so so}", "grid", json_text(facts->name), "idle",
                           (json_int_t)facts->idle, "bound",
                           facts->has_bound ? json_integer(facts->bound) : json_null(), "means",
                           means));
    }
    json_close(json, ']');
}

static json_t *names_json(const string_list *names) {
    json_t *array = must(json_array());
    for (size_t i = 0; i < names->count; i++) {
        json_array_append_new(array, json_text(names->items[i]));
    }
    return array;
}

static void add_submission(json_t *list, const char *name, const submission_facts *facts) {
    if (facts->left_out.count > 0) {
        json_array_append_new(list, json_pack("{so so so}", "strategy", json_text(name), "files",
                                              names_json(&facts->files), "left_out",
                                              names_json(&facts->left_out)));
    }
}

static void write_unused_files(const results *all, json_writer *json) {
    json_t *list = must(json_array());
    for (size_t i = 0; i < all->entrant_count; i++) {
        add_submission(list, all->entrants[i].name, &all->entrants[i].submitted);
    }
    for (size_t i = 0; i < all->rejected_count; i++) {
        add_submission(list, all->rejected[i].name, &all->rejected[i].submitted);
    }
    if (json_array_size(list) > 0) {
        json_put(json, "submissions", json_incref(list));
    }
    json_decref(list);
    if (all->passed_over.count > 0) {
        json_put(json, "passed_over", names_json(&all->passed_over));
    }
}

static void write_match(void *context, const match_place *place, const match_result *result) {
    const json_report *list = context;
    match_row row = report_row(list->of, place, result);
    json_put(list->json, NULL, match_row_json(&row));
}

static bool print_json(const report *of, desc_error *error) {
    const results *all = of->all;
    json_writer *json = &(json_writer){.out = of->out};
    json_open(json, NULL, '{');
    print_standings(of, json);
    if (of->style.by_grid) {
        print_grids(of, json);
    }
    if (of->groups.by) {
        json_open(json, "groups", '[');
        for (size_t i = 0; i < of->groups.count; i++) {
            json_put(json, NULL, group_standings_json(&of->groups.items[i]));
        }
        json_close(json, ']');
    }
    if (shows_comparison(of)) {
        head_to_head pair = head_to_head_of(all);
        json_put(json, "comparison", verdict_json(&pair));
    }
    json_open(json, "matches", '[');
    if (!of->style.standings_only &&
        !results_each_match(of->db, all, of->style.with_moves, write_match,
                            &(json_report){of, json}, error)) {
        return false;
    }
    json_close(json, ']');
    json_open(json, "rejected", '[');
    for (size_t i = 0; i < all->rejected_count; i++) {
        json_put(json, NULL,
                 json_pack("{so so}", "strategy", json_text(all->rejected[i].name), "reason",
                           json_text(all->rejected[i].rejection)));
    }
    json_close(json, ']');
    write_unused_files(all, json);
    json_put(json, "played", json_integer(all->played));
    json_put(json, "reused", json_integer(all->reused));
    json_put(json, "missing", json_integer(all->missing));
    if (all->by_chance.count > 0) {
        json_put(json, "notice", notice_json(all, !of->style.standings_only));
    }
    json_close(json, '}');
    return true;
}

static bool print_csv(const report *of, desc_error *error) {
    for (size_t i = 0; i < of->all->rejected_count; i++) {
        console_warn("%s is rejected: %s", of->all->rejected[i].name,
                     of->all->rejected[i].rejection);
    }
    for (size_t i = 0; i < of->all->passed_over.count; i++) {
        console_note("desc: %s is passed over", of->all->passed_over.items[i]);
    }
    if (of->style.standings_only) {
        report_print_standings(of);
    } else if (of->groups.by) {
        groups_print_standings(of->out, FORMAT_CSV, &of->groups);
    } else if (of->style.by_grid) {
        report_print_by_grid(of);
    } else {
        return report_print_matches(of, error);
    }
    return true;
}

static bool report_print_data(const report *of, desc_error *error) {
    bool ok = (of->style.format == FORMAT_JSON ? print_json : print_csv)(of, error);
    /* What the text form says below its table. */
    char *tally = report_tally(of->all);
    char *gap = report_gap(of->all);
    if (of->style.just_played && (of->style.format == FORMAT_CSV || of->all->reused_timeouts > 0)) {
        console_note("%s", tally);
    }
    if (of->style.format == FORMAT_CSV && shows_comparison(of)) {
        head_to_head pair = head_to_head_of(of->all);
        verdict_print(stderr, FORMAT_TABLE, &pair, NULL);
    }
    if (gap) {
        console_note("%s", gap);
    }
    notice_print(of->out, of->style.format, of->all, !of->style.standings_only);
    free(gap);
    free(tally);
    return ok;
}

/* ---- The whole, and its sentences ---- */

bool report_print(FILE *out, store *db, const results *all, const report_style *style,
                  desc_error *error) {
    standing *standings = standings_of(all);
    report whole = {out, db, all, standings, .style = *style};
    bool ok =
        grouping_of(db, all, style->group_by, &whole.groups, error) &&
        (format_is_data(style->format) ? report_print_data : report_print_text)(&whole, error);
    grouping_free(&whole.groups);
    free(standings);
    return ok;
}

void report_warn(const results *all) {
    for (size_t i = 0; i < all->entrant_count; i++) {
        const entrant_totals *each = &all->entrants[i];
        if (each->near_limit.count > 0) {
            console_warn("%s came within 20%% of the CPU limit of %s in %s, first on %s; on a "
                         "slower machine it may time out",
                         each->name, format_duration(all->settings.limits.cpu_us).text,
                         count_of_matches(each->near_limit.count).text,
                         all->grids[each->near_limit.first.grid].name);
        }
        if (each->warnings.count > 0) {
            console_warn("%s failed after the game's end in %s; the results stand. First on %s, %s",
                         each->name, count_of_matches(each->warnings.count).text,
                         all->grids[each->warnings.first.grid].name, each->warnings.words);
        }
    }
}

value_text format_cpu(int64_t us) {
    double ms = (double)us / 1000;
    value_text out;
    snprintf(out.text, sizeof out.text, ms < 999.5 ? "%.0fms" : "%.1fs",
             ms < 999.5 ? ms : ms / 1000);
    return out;
}

value_text count_of_matches(int64_t count) {
    value_text out;
    snprintf(out.text, sizeof out.text, "%" PRId64 " match%s", count, count == 1 ? "" : "es");
    return out;
}

char *report_tally(const results *all) {
    char *text =
        string_format("%s: %" PRId64 " played, %" PRId64 " reused.",
                      count_of_matches(all->played + all->reused).text, all->played, all->reused);
    if (all->reused_timeouts > 0) {
        string_append(&text, " Reused: %" PRId64 " CPU timeout%s; --fresh plays all again.",
                      all->reused_timeouts, plural(all->reused_timeouts));
    }
    return text;
}

char *report_gap(const results *all) {
    if (all->missing == 0) {
        return NULL;
    }
    if (all->shard.index > 0 && all->shard.count > 1) {
        return string_format("This is shard %" PRId64 " of %" PRId64
                             "; `desc merge` joins shards into the whole standings.",
                             all->shard.index, all->shard.count);
    }
    return string_format("These standings are incomplete, with %s missing.",
                         count_of_matches(all->missing).text);
}
