/* A report for programs: JSON or CSV. Matches are written as they are read, so any number fit. */
#include "arena/views/report/parts.h"

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/base/memory.h"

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

static void print_unused_files(const results *all, json_writer *json) {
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

static void add_match(void *context, const match_place *place, const match_result *result) {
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
    json_open(json, "matches", '[');
    if (!of->style.standings_only &&
        !results_each_match(of->db, all, of->style.with_moves, add_match, &(json_report){of, json},
                            error)) {
        return false;
    }
    json_close(json, ']');
    json_open(json, "rejected", '[');
    for (size_t i = 0; i < all->rejected_count; i++) {
        json_put(json, NULL,
                 json_pack("{so so}", "strategy", json_text(all->rejected[i].name), "reason",
                           json_text(all->rejected[i].reason)));
    }
    json_close(json, ']');
    print_unused_files(all, json);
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
        console_warn("%s is rejected: %s", of->all->rejected[i].name, of->all->rejected[i].reason);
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

bool report_print_data(const report *of, desc_error *error) {
    bool ok = (of->style.format == FORMAT_JSON ? print_json : print_csv)(of, error);
    /* What the text form says below its table. */
    char *tally = report_tally(of->all);
    char *gap = report_gap(of->all);
    if (of->style.just_played && (of->style.format == FORMAT_CSV || of->all->reused_timeouts > 0)) {
        console_note("%s", tally);
    }
    if (gap) {
        console_note("%s", gap);
    }
    notice_print(of->out, of->style.format, of->all, !of->style.standings_only);
    free(gap);
    free(tally);
    return ok;
}
