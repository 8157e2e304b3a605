/* A comparison for programs: JSON or CSV. */
#include "arena/views/report/comparison_parts.h"

#include <math.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/views/report/groups.h"
#include "arena/views/report/notice.h"

static json_t *share_json(const comparison *test) {
    if (test->pairs == 0) {
        return json_null();
    }
    return json_pack("{sf so so ss}", "mean_difference", test->mean, "ci_low",
                     json_finite(test->low), "ci_high", json_finite(test->high), "verdict",
                     verdict_name(test->verdict));
}

static void add_figures(json_t *object, const head_to_head *pair) {
    const comparison *test = &pair->total;
    json_object_update_new(
        object, must(json_pack("{sI sf sf sf sI sI sI ss ss so}", "pairs", (json_int_t)test->pairs,
                               "mean_difference", test->mean, "ci_low", test->low, "ci_high",
                               test->high, "wins", (json_int_t)test->wins, "ties",
                               (json_int_t)test->ties, "losses", (json_int_t)test->losses,
                               "verdict", verdict_name(head_to_head_decisive(pair)->verdict), "by",
                               measure_name(pair->all->settings.rank_by), "share",
                               share_json(&pair->share))));
    json_object_set_new(object, "rare_loss", json_finite(pair->rare_loss));
}

static json_t *regressions_json(const store *db, const head_to_head *pair) {
    const results *all = pair->all;
    json_t *list = must(json_array());
    for (size_t i = 0; i < pair->regression_count; i++) {
        size_t grid = pair->worst[i].grid;
        char *command = regression_command(db, pair, &pair->worst[i]);
        json_array_append_new(
            list, json_pack("{so sf sf so}", "grid", json_text(all->grids[grid].name), "a",
                            cell_mean(all, pair->a, grid), "b", cell_mean(all, pair->b, grid),
                            "command", json_text(command)));
        free(command);
    }
    return list;
}

static json_t *groups_json(const grouping *groups) {
    json_t *list = must(json_array());
    for (size_t i = 0; i < groups->count; i++) {
        head_to_head within = head_to_head_of(&groups->items[i].part);
        json_t *object = group_json(&groups->items[i]);
        add_figures(object, &within);
        json_array_append_new(list, object);
    }
    return list;
}

json_t *comparison_json(const store *db, const head_to_head *pair) {
    const results *all = pair->all;
    json_t *object = must(json_pack("{so so}", "a", json_text(all->entrants[pair->a].name), "b",
                                    json_text(all->entrants[pair->b].name)));
    add_figures(object, pair);
    if (pair->groups.by) {
        json_object_set_new(object, "groups", groups_json(&pair->groups));
    }
    json_object_set_new(object, "regressions", regressions_json(db, pair));
    json_object_set_new(object, "played", json_integer(all->played));
    json_object_set_new(object, "reused", json_integer(all->reused));
    if (all->by_chance.count > 0) {
        json_object_set_new(object, "notice", notice_json(all, true));
    }
    return object;
}

static const column columns[] = {{"group", COLUMN_TEXT},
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
                                 {"share_verdict", COLUMN_TEXT}};

static void add_interval(table *rows, const comparison *test) {
    const double figures[] = {test->mean, test->low, test->high};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        table_add_real(rows, "%.15g", test->pairs > 0 && isfinite(figures[i]) ? figures[i] : NAN);
    }
}

static void add_row(table *rows, const head_to_head *pair) {
    table_add_text(rows, pair->all->entrants[pair->a].name);
    table_add_text(rows, pair->all->entrants[pair->b].name);
    table_add(rows, "%zu", pair->total.pairs);
    add_interval(rows, &pair->total);
    table_add(rows, "%zu", pair->total.wins);
    table_add(rows, "%zu", pair->total.ties);
    table_add(rows, "%zu", pair->total.losses);
    table_add_text(rows, verdict_name(head_to_head_decisive(pair)->verdict));
    table_add_text(rows, measure_name(pair->all->settings.rank_by));
    add_interval(rows, &pair->share);
    table_add_text(rows, pair->share.pairs > 0 ? verdict_name(pair->share.verdict) : "");
}

void comparison_print_csv(const head_to_head *pair) {
    size_t skipped = pair->groups.by ? 0 : 1;
    table *rows = table_start(stdout, FORMAT_CSV, columns + skipped, COUNT_OF(columns) - skipped);
    if (!pair->groups.by) {
        add_row(rows, pair);
    }
    for (size_t i = 0; i < pair->groups.count; i++) {
        head_to_head within = head_to_head_of(&pair->groups.items[i].part);
        table_add_text(rows, pair->groups.items[i].name);
        add_row(rows, &within);
    }
    table_finish(rows);
}
