#include "arena/views/report/comparison.h"

#include <math.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/safe_text.h"
#include "arena/views/report/hints.h"
#include "arena/views/report/report.h"

enum { MAX_REGRESSIONS = 5 };

typedef struct regression {
    size_t grid;
    double a, b;    /* mean scores */
    int64_t repeat; /* the one in which B lost most */
    int64_t *a_scores;
    int64_t worst;
    char *command;
} regression;

typedef struct finding {
    const results *all;
    size_t a, b; /* the same if one strategy was named twice */
    comparison test;
    regression worst[MAX_REGRESSIONS];
    size_t regression_count;
} finding;

/* With too few grids the test rules nothing out, so the interval is all that the rules allow. */
static void close_open_interval(finding *found) {
    const results *all = found->all;
    double span = 0;
    for (size_t i = 0; i < all->grid_count; i++) {
        const grid_facts *grid = &all->grids[i];
        span +=
            (double)desc_score_span(&all->settings.rules.game, grid->rows, grid->cols, grid->spam);
    }
    if (isinf(found->test.low)) {
        found->test.high = span / (double)all->grid_count;
        found->test.low = 0 - found->test.high;
    }
}

static void pick_worst_grids(finding *found) {
    for (size_t grid = 0; grid < found->all->grid_count; grid++) {
        regression next = {.grid = grid,
                           .a = cell_mean(found->all, found->a, grid),
                           .b = cell_mean(found->all, found->b, grid)};
        for (size_t i = 0; i < MAX_REGRESSIONS; i++) { /* unused places have a loss of 0 */
            if (next.a - next.b > found->worst[i].a - found->worst[i].b) {
                regression displaced = found->worst[i];
                found->worst[i] = next;
                next = displaced;
            }
        }
    }
    found->regression_count =
        found->test.losses < MAX_REGRESSIONS ? found->test.losses : MAX_REGRESSIONS;
}

/* All of A's matches come before B's. */
static void note_match(void *context, const match_place *place, const match_result *result) {
    finding *found = context;
    for (size_t i = 0; i < found->regression_count; i++) {
        regression *each = &found->worst[i];
        if (each->grid != place->grid) {
            continue;
        }
        if (place->entrant == found->a) {
            each->a_scores[place->repeat] = result->score;
        } else if (result->score - each->a_scores[place->repeat] < each->worst) {
            each->worst = result->score - each->a_scores[place->repeat];
            each->repeat = place->repeat;
        }
    }
}

static bool find_regressions(finding *found, store *db, desc_error *error) {
    const results *all = found->all;
    pick_worst_grids(found);
    for (size_t i = 0; i < found->regression_count; i++) {
        found->worst[i].a_scores = allocate((size_t)all->settings.repeats, sizeof(int64_t));
    }
    bool ok = results_each_match(db, all, false, note_match, found, error);
    for (size_t i = 0; i < found->regression_count; i++) {
        regression *each = &found->worst[i];
        match_place place = {all->run, found->b, each->grid, each->repeat};
        each->command = hint_replay(db, all, &place, all->entrants[found->a].name);
        free(each->a_scores);
    }
    return ok;
}

static void print_json(const finding *found) {
    const comparison *test = &found->test;
    const results *all = found->all;
    json_t *regressions = must(json_array());
    for (size_t i = 0; i < found->regression_count; i++) {
        const regression *each = &found->worst[i];
        json_array_append_new(regressions,
                              json_pack("{so sf sf so}", "grid",
                                        json_text(all->grids[each->grid].name), "a", each->a, "b",
                                        each->b, "command", json_text(each->command)));
    }
    json_print(stdout,
               json_pack("{so so sI sf sf sf sI sI sI ss so sI sI}", "a",
                         json_text(all->entrants[found->a].name), "b",
                         json_text(all->entrants[found->b].name), "pairs", (json_int_t)test->pairs,
                         "mean_difference", test->mean, "ci_low", test->low, "ci_high", test->high,
                         "wins", (json_int_t)test->wins, "ties", (json_int_t)test->ties, "losses",
                         (json_int_t)test->losses, "verdict", verdict_name(test->verdict),
                         "regressions", regressions, "played", (json_int_t)all->played, "reused",
                         (json_int_t)all->reused));
}

static void print_csv(const finding *found) {
    static const column columns[] = {{"a", COLUMN_TEXT},        {"b", COLUMN_TEXT},
                                     {"pairs", COLUMN_NUMBER},  {"mean_difference", COLUMN_NUMBER},
                                     {"ci_low", COLUMN_NUMBER}, {"ci_high", COLUMN_NUMBER},
                                     {"wins", COLUMN_NUMBER},   {"ties", COLUMN_NUMBER},
                                     {"losses", COLUMN_NUMBER}, {"verdict", COLUMN_TEXT}};
    const comparison *test = &found->test;
    const double figures[] = {(double)test->pairs, test->mean,         test->low,
                              test->high,          (double)test->wins, (double)test->ties,
                              (double)test->losses};
    table *rows = table_start(stdout, FORMAT_CSV, columns, COUNT_OF(columns));
    table_add_text(rows, found->all->entrants[found->a].name);
    table_add_text(rows, found->all->entrants[found->b].name);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        table_add(rows, "%.15g", figures[i]);
    }
    table_add_text(rows, verdict_name(test->verdict));
    table_finish(rows);
}

#define SAY(...) table_remark(stdout, format, __VA_ARGS__)

static void print_verdict(const finding *found, output_format format) {
    const comparison *test = &found->test;
    const char *a = found->all->entrants[found->a].name;
    const char *b = found->all->entrants[found->b].name;
    if (test->verdict != VERDICT_UNCLEAR) {
        SAY("%s is %s than %s.", b, verdict_name(test->verdict), a);
    } else if (test->ties == test->pairs) {
        SAY("It is unclear whether %s is better than %s: they score the same on every grid.", b, a);
    } else {
        SAY("It is unclear whether %s is better than %s; more grids (`desc gen`) may tell.", b, a);
    }
    SAY("%s", "");
    SAY("  mean difference  %+.1f points a grid", test->mean);
    if (test->pairs < MIN_DECISIVE_PAIRS) {
        SAY("  95%% interval     open: it takes %d grids to rule out chance", MIN_DECISIVE_PAIRS);
    } else {
        SAY("  95%% interval     %+.1f to %+.1f", test->low, test->high);
    }
    SAY("  grids            %zu: %zu won, %zu tied, %zu lost", test->pairs, test->wins, test->ties,
        test->losses);
}

static void print_text(const finding *found, output_format format) {
    const results *all = found->all;
    print_verdict(found, format);
    for (size_t i = 0; i < all->entrant_count; i++) {
        const incidents *faults = &all->entrants[i].faults;
        if (faults->count > 0) {
            SAY("  faults           %s in %s, first on %s (%s)", all->entrants[i].name,
                count_of_matches(faults->count).text, all->grids[faults->first.grid].name,
                desc_outcome_names[faults->outcome]);
        }
    }
    if (found->regression_count > 0) {
        SAY("%s", "");
        SAY("Worst regression%s:", plural((long long)found->regression_count));
    }
    for (size_t i = 0; i < found->regression_count; i++) {
        const regression *each = &found->worst[i];
        SAY("  %+.10g on %s (%.10g against %.10g)", each->b - each->a, all->grids[each->grid].name,
            each->b, each->a);
        SAY("      %s", each->command);
    }
    char *tally = report_tally(all);
    SAY("%s", "");
    SAY("%s", tally);
    free(tally);
}

bool comparison_print(store *db, const results *all, output_format format, desc_error *error) {
    finding found = {.all = all, .a = 0, .b = all->entrant_count - 1};
    found.test = compare_entrants(all, found.a, found.b, RANK_BY_TOTAL);
    close_open_interval(&found);
    report_warn(all);
    bool ok = find_regressions(&found, db, error);
    if (ok && format == FORMAT_JSON) {
        print_json(&found);
    } else if (ok && format == FORMAT_CSV) {
        print_csv(&found);
    } else if (ok) {
        print_text(&found, format);
    }
    for (size_t i = 0; i < found.regression_count; i++) {
        free(found.worst[i].command);
    }
    return ok;
}
