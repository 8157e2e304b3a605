#include "arena/views/lab/search_report.h"

#include <inttypes.h>

#include "arena/base/console.h"
#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/base/progress.h"

enum { BRIEF_COLUMNS = 7, MAX_PATH_SHOWN = 200 };

/* A shorter row leaves out the last of these. */
static const column COLUMNS[] = {
    {"algorithm", COLUMN_TEXT}, {"from", COLUMN_TEXT},     {"to", COLUMN_TEXT},
    {"found", COLUMN_BOOLEAN},  {"length", COLUMN_NUMBER}, {"turns", COLUMN_NUMBER},
    {"visited", COLUMN_NUMBER}, {"walked", COLUMN_NUMBER}, {"path", COLUMN_TEXT},
};

static const column TOTAL_COLUMNS[] = {
    {"algorithm", COLUMN_TEXT},     {"queries", COLUMN_NUMBER},
    {"found", COLUMN_NUMBER},       {"total length", COLUMN_NUMBER},
    {"total turns", COLUMN_NUMBER}, {"total visited", COLUMN_NUMBER},
};

typedef struct totals {
    int64_t queries, found, length, turns, visited;
} totals;

typedef struct listing {
    const search_report *report;
    bool has_walked, has_path;
    table *rows; /* NULL for JSON */
    json_writer json;
    totals sums[DESC_SEARCH_ALGORITHMS];
} listing;

static bool is_for_people(const search_report *report) {
    return !format_is_data(report->format);
}

static listing listing_start(const search_report *report, bool brief) {
    listing list = {report, .has_walked = !brief, .has_path = !brief && !is_for_people(report)};
    if (report->format == FORMAT_JSON) {
        list.json.out = report->out;
        json_open(&list.json, NULL, '{');
        json_open(&list.json, "queries", '[');
    } else {
        list.rows = table_start(report->out, report->format, COLUMNS,
                                BRIEF_COLUMNS + list.has_walked + list.has_path);
    }
    return list;
}

static void listing_finish(listing *list) {
    if (list->rows) {
        table_finish(list->rows);
    } else {
        json_close(&list->json, ']');
        json_close(&list->json, '}');
    }
}

/* False for a maze whose goal was not reached; otherwise `to` is the goal cell that was. */
static bool find_target(const puzzle *task, const desc_search *search, desc_pos *to) {
    *to = task->to_goal ? task->from : task->to;
    for (int32_t step = 0; task->to_goal && step < desc_search_length(search); step++) {
        *to = desc_neighbor(*to, desc_search_direction(search, step));
    }
    return !task->to_goal || desc_search_found(search);
}

static json_t *json_cell(desc_pos at) {
    return json_pack("[ii]", at.row, at.col);
}

static json_t *json_query(const listing *list, const char *name, const puzzle *task,
                          desc_search *search) {
    desc_pos to;
    bool found = desc_search_found(search), has_target = find_target(task, search, &to);
    return json_pack("{ss so so? sb so? so? si so* ss*}", "algorithm", name, "from",
                     json_cell(task->from), "to", has_target ? json_cell(to) : NULL, "found", found,
                     "length", found ? json_integer(desc_search_length(search)) : NULL, "turns",
                     found ? json_integer(desc_search_turns(search)) : NULL, "visited",
                     desc_search_visited(search), "walked",
                     list->has_walked ? json_integer(steps_walked(search)) : NULL, "path",
                     list->has_path ? desc_search_path(search) : NULL);
}

static void add_row(const listing *list, const char *name, const puzzle *task,
                    desc_search *search) {
    table *rows = list->rows;
    desc_pos to;
    table_add_text(rows, name);
    table_add(rows, "%d,%d", task->from.row, task->from.col);
    if (find_target(task, search, &to)) {
        table_add(rows, "%d,%d", to.row, to.col);
    } else {
        table_add_text(rows, "");
    }
    if (desc_search_found(search)) {
        table_add_text(rows, "true");
        table_add_integer(rows, desc_search_length(search));
        table_add_integer(rows, desc_search_turns(search));
    } else {
        table_add_text(rows, "false");
        table_add_text(rows, "");
        table_add_text(rows, "");
    }
    table_add_integer(rows, desc_search_visited(search));
    if (list->has_walked) {
        table_add_integer(rows, steps_walked(search));
    }
    if (list->has_path) {
        table_add_text(rows, desc_search_path(search));
    }
}

static void listing_add(listing *list, const puzzle *task) {
    const lineup *runners = list->report->runners;
    for (int i = 0; i < runners->count; i++) {
        desc_search *search = runners->searches[i];
        puzzle_start(task, search);
        desc_search_run(search);
        if (list->rows) {
            add_row(list, lineup_name(runners, i), task, search);
        } else {
            json_put(&list->json, NULL, json_query(list, lineup_name(runners, i), task, search));
        }
        totals *sum = &list->sums[i];
        sum->queries++;
        sum->found += desc_search_found(search);
        sum->length += desc_search_length(search);
        sum->turns += desc_search_turns(search);
        sum->visited += desc_search_visited(search);
    }
}

/* Under the table, because a path is often wider than the terminal. */
static void print_paths(const search_report *report) {
    bool is_first = true;
    for (int i = 0; i < report->runners->count; i++) {
        const desc_search *search = report->runners->searches[i];
        if (desc_search_length(search) == 0) {
            continue;
        }
        fputs(is_first && report->format == FORMAT_TABLE ? "\n" : "", report->out);
        is_first = false;
        table_remark(report->out, report->format, "%s path: %.*s%s",
                     lineup_name(report->runners, i), MAX_PATH_SHOWN, desc_search_path(search),
                     desc_search_length(search) > MAX_PATH_SHOWN ? "... (JSON and CSV give it all)"
                                                                 : "");
    }
}

void search_report_puzzle(const search_report *report, const puzzle *task) {
    listing list = listing_start(report, report->brief);
    listing_add(&list, task);
    listing_finish(&list);
    if (is_for_people(report) && !report->brief) {
        print_paths(report);
    }
}

static void print_totals(const listing *list) {
    const search_report *report = list->report;
    putc('\n', report->out);
    table *rows = table_start(report->out, report->format, TOTAL_COLUMNS, COUNT_OF(TOTAL_COLUMNS));
    for (int i = 0; i < report->runners->count; i++) {
        const totals *sum = &list->sums[i];
        const int64_t figures[] = {sum->queries, sum->found, sum->length, sum->turns, sum->visited};
        table_add_text(rows, lineup_name(report->runners, i));
        for (size_t f = 0; f < COUNT_OF(figures); f++) {
            table_add_integer(rows, figures[f]);
        }
    }
    table_finish(rows);
}

void search_report_scenario(const search_report *report, const desc_map *map,
                            const desc_scenario *scenario) {
    listing list = listing_start(report, report->brief || is_for_people(report));
    for (int i = 0; i < report->runners->count; i++) {
        desc_search_expect_many(report->runners->searches[i], map);
    }
    progress bar = progress_start("queries", scenario->count);
    /* Rows that stream to the terminal show the progress themselves. */
    bool has_bar = is_for_people(report) || !console_is_terminal(report->out);
    for (int32_t i = 0; i < scenario->count && !ferror(report->out); i++) {
        const desc_query *query = &scenario->queries[i];
        listing_add(&list, &(puzzle){.map = *map, .from = query->from, .to = query->to});
        if (has_bar) {
            progress_update(&bar, i + 1);
        }
    }
    progress_clear(&bar);
    listing_finish(&list);
    if (is_for_people(report)) {
        print_totals(&list);
    }
}
