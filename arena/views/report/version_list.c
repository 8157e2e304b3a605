#include "arena/views/report/version_list.h"

#include <math.h>

#include "arena/base/clock.h"
#include "arena/base/console.h"
#include "arena/base/safe_text.h"
#include "arena/contest/stats/trend.h"
#include "arena/views/report/hints.h"

typedef struct listing {
    store *db;
    const chosen_version *of;
    trend trend;
    output_format format;
} listing;

static void add_scores(table *rows, const listing *list, size_t version) {
    const version_score *score = &list->trend.scores[version];
    bool is_data = format_is_data(list->format);
    const common_matches *basis = score->group ? &list->trend.bases[score->group - 1] : NULL;
    bool by_share = basis && basis->settings.rank_by == RANK_BY_SHARE;
    const char *in_points = is_data ? "%.15g" : "%.1f", *in_share = is_data ? "%.15g" : "%.3f";
    table_add_integer(rows, basis ? (int64_t)basis->grid_count : 0);
    table_add_real(rows, "%.0f", basis ? (double)score->total : NAN);
    table_add_real(rows, in_points, basis ? score->mean : NAN);
    table_add_real(rows, in_share, basis ? score->share : NAN);
    table_add_real(rows, "%.0f", basis ? (double)score->faults : NAN);
    table_add_real(rows, by_share ? in_share : in_points,
                   score->change.pairs ? score->change.mean : NAN);
    table_add_text(rows, !score->change.pairs ? ""
                         : is_data            ? verdict_name(score->change.verdict)
                                              : typical_in_words(&score->change));
    table_add_real(rows, is_data ? "%.3f" : "%.1f",
                   basis ? (double)score->most_cpu_us / US_PER_MS : NAN);
}

static void print_table(const listing *list) {
    static const column columns[] = {
        {"version", COLUMN_NUMBER},     {"tag", COLUMN_TEXT},          {"date", COLUMN_TEXT},
        {"grids", COLUMN_NUMBER},       {"total", COLUMN_NUMBER},      {"mean", COLUMN_NUMBER},
        {"share", COLUMN_NUMBER},       {"faults", COLUMN_NUMBER},     {"change", COLUMN_NUMBER},
        {"trend", COLUMN_TEXT},         {"max_cpu_ms", COLUMN_NUMBER}, {"best", COLUMN_BOOLEAN},
        {"has_source", COLUMN_BOOLEAN}, {"group", COLUMN_NUMBER}};
    bool is_data = format_is_data(list->format);
    table *rows = table_start(stdout, list->format, columns, COUNT_OF(columns) - (is_data ? 0 : 3));
    for (size_t version = 1; version <= list->of->history.count; version++) {
        if (list->of->version && version != list->of->version) {
            continue;
        }
        version_facts facts = history_facts(&list->of->history, version);
        table_add_integer(rows, (int64_t)version);
        table_add_text(rows, facts.tag);
        table_add_text(rows, facts.first->started);
        add_scores(rows, list, version);
        if (is_data) {
            table_add_text(rows, version == list->trend.best ? "true" : "false");
            table_add_text(rows, *facts.sources.hex ? "true" : "false");
            size_t group = list->trend.scores[version].group;
            table_add_real(rows, "%.0f", group ? (double)group : NAN);
        }
    }
    table_finish(rows);
}

/* As in "1, 2, 5", or NULL. Group 0 has those that are not judged. */
static char *versions_in(const listing *list, size_t group) {
    char *numbers = NULL;
    for (size_t version = 1; version <= list->of->history.count; version++) {
        if (list->trend.scores[version].group == group) {
            string_append(&numbers, "%s%zu", numbers ? ", " : "", version);
        }
    }
    return numbers;
}

static void explain_group(const listing *list, size_t group) {
    const common_matches *basis = &list->trend.bases[group - 1];
    char *numbers = versions_in(list, group);
    char *text = list->trend.group_count > 1 ? string_format("Versions %s are judged", numbers)
                                             : string_copy("Judged");
    string_append(&text, " by %s on the %zu grid%s in common%s%s. ",
                  basis->settings.rank_by == RANK_BY_SHARE ? "share" : "points", basis->grid_count,
                  plural((long long)basis->grid_count), *basis->overrides ? ", with " : "",
                  basis->overrides);
    if (group == 1) {
        string_append(&text, "The best is %s@%zu.", list->of->name, list->trend.best);
    } else {
        string_append(&text, "Compare them only with each other.");
    }
    table_remark(stdout, list->format, "%s", text);
    free(text);
    free(numbers);
}

static void explain_basis(const listing *list) {
    table_remark(stdout, list->format, "%s", "");
    for (size_t group = 1; group <= list->trend.group_count; group++) {
        explain_group(list, group);
    }
    table_remark(stdout, list->format,
                 "The trend tests each change from the version before (95%%). Times are UTC.");
}

static void note_unjudged(const listing *list) {
    char *hint = hint_start("run"), *numbers = versions_in(list, 0);
    for (size_t version = 1; version <= list->of->history.count; version++) {
        char *name = string_format("%s@%zu", list->of->name, version);
        hint_add(&hint, name);
        free(name);
    }
    hint_add_database(&hint, list->db);
    if (!list->trend.best) {
        console_note(
            "The versions have no grid in common under the same settings, so none is judged.");
    } else if (numbers) {
        console_note("Not judged, for want of matches in common with the others: version %s.",
                     numbers);
    }
    if (numbers || list->trend.group_count > 1) {
        console_note("To play them all on the same grids: %s", hint);
    }
    free(numbers);
    free(hint);
}

static void note_missing_sources(const listing *list) {
    char *numbers = NULL;
    for (size_t version = 1; version <= list->of->history.count; version++) {
        if (!*history_facts(&list->of->history, version).sources.hex) {
            string_append(&numbers, "%s%zu", numbers ? ", " : "", version);
        }
    }
    if (numbers) {
        table_remark(stdout, list->format, "Version %s: " NO_SOURCE_KEPT ".", numbers);
    }
    free(numbers);
}

bool version_list_print(store *db, const chosen_version *of, output_format format,
                        desc_error *error) {
    listing list = {db, of, .format = format};
    bool ok = trend_load(db, &of->history, &list.trend, error);
    if (ok) {
        print_table(&list);
        if (list.trend.best) {
            explain_basis(&list);
        }
        note_missing_sources(&list);
        fflush(stdout);
        note_unjudged(&list);
    }
    trend_free(&list.trend);
    return ok;
}
