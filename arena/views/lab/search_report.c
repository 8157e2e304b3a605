#include "arena/views/lab/search_report.h"

#include <string.h>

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

/* Added to the rows when a scenario has such queries. */
static const column ON_OBSTACLE = {"on_obstacle", COLUMN_TEXT};

static const column TOTAL_COLUMNS[] = {
    {"algorithm", COLUMN_TEXT},     {"queries", COLUMN_NUMBER},
    {"found", COLUMN_NUMBER},       {"total length", COLUMN_NUMBER},
    {"total turns", COLUMN_NUMBER}, {"total visited", COLUMN_NUMBER},
    {"on obstacle", COLUMN_NUMBER},
};

typedef struct totals {
    int64_t queries, found, length, turns, visited;
} totals;

typedef struct listing {
    const search_report *report;
    bool has_walked, has_path;
    int32_t on_obstacle; /* how many queries are not searched for that reason */
    column columns[COUNT_OF(COLUMNS) + 1];
    table *rows; /* NULL for JSON */
    json_writer json;
    totals sums[DESC_SEARCH_ALGORITHMS];
} listing;

static bool is_for_people(const search_report *report) {
    return !format_is_data(report->format);
}

static void listing_start(listing *list, const search_report *report, bool brief,
                          int32_t on_obstacle) {
    *list = (listing){report, .has_walked = !brief, .has_path = !brief && !is_for_people(report),
                      .on_obstacle = on_obstacle};
    if (report->format == FORMAT_JSON) {
        list->json.out = report->out;
        json_open(&list->json, NULL, '{');
        if (on_obstacle > 0) {
            json_put(&list->json, ON_OBSTACLE.name, json_integer(on_obstacle));
        }
        json_open(&list->json, "queries", '[');
    } else {
        size_t count = BRIEF_COLUMNS + list->has_walked + list->has_path;
        memcpy(list->columns, COLUMNS, sizeof COLUMNS);
        list->columns[count] = ON_OBSTACLE;
        list->rows =
            table_start(report->out, report->format, list->columns, count + (on_obstacle > 0));
    }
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
    if (list->on_obstacle > 0) {
        table_add_text(rows, "");
    }
}

/* A query that is not searched keeps its place, so that rows still match the scenario's lines. */
static void add_on_obstacle(listing *list, const char *name, const desc_query *query,
                            const char *end) {
    if (!list->rows) {
        json_put(&list->json, NULL,
                 json_pack("{ss so so sb sn sn si so* ss* ss}", "algorithm", name, "from",
                           json_cell(query->from), "to", json_cell(query->to), "found", false,
                           "length", "turns", "visited", 0, "walked",
                           list->has_walked ? json_integer(0) : NULL, "path",
                           list->has_path ? "" : NULL, ON_OBSTACLE.name, end));
        return;
    }
    const char *const results[] = {"false", "", "", "0", "0", ""}; /* from `found` to `path` */
    table_add_text(list->rows, name);
    table_add(list->rows, "%d,%d", query->from.row, query->from.col);
    table_add(list->rows, "%d,%d", query->to.row, query->to.col);
    for (size_t i = 0; i < COUNT_OF(results) - !list->has_walked - !list->has_path; i++) {
        table_add_text(list->rows, results[i]);
    }
    table_add_text(list->rows, end);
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

static void listing_add_query(listing *list, const desc_map *map, const desc_query *query) {
    const char *end = desc_query_on_obstacle(query, map);
    if (!end) {
        listing_add(list, &(puzzle){.map = *map, .from = query->from, .to = query->to});
    }
    for (int i = 0; end && i < list->report->runners->count; i++) {
        add_on_obstacle(list, lineup_name(list->report->runners, i), query, end);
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
    listing list;
    listing_start(&list, report, report->brief, 0);
    listing_add(&list, task);
    listing_finish(&list);
    if (is_for_people(report) && !report->brief) {
        print_paths(report);
    }
}

static void print_totals(const listing *list) {
    const search_report *report = list->report;
    putc('\n', report->out);
    size_t count = COUNT_OF(TOTAL_COLUMNS) - (list->on_obstacle == 0);
    table *rows = table_start(report->out, report->format, TOTAL_COLUMNS, count);
    for (int i = 0; i < report->runners->count; i++) {
        const totals *sum = &list->sums[i];
        const int64_t figures[] = {sum->queries + list->on_obstacle,
                                   sum->found,
                                   sum->length,
                                   sum->turns,
                                   sum->visited,
                                   list->on_obstacle};
        table_add_text(rows, lineup_name(report->runners, i));
        for (size_t f = 0; f + 1 < count; f++) {
            table_add_integer(rows, figures[f]);
        }
    }
    table_finish(rows);
}

void search_report_scenario(const search_report *report, const desc_map *map,
                            const desc_scenario *scenario) {
    listing list;
    int32_t on_obstacle = 0;
    for (int32_t i = 0; i < scenario->count; i++) {
        on_obstacle += desc_query_on_obstacle(&scenario->queries[i], map) != NULL;
    }
    listing_start(&list, report, report->brief || is_for_people(report), on_obstacle);
    for (int i = 0; i < report->runners->count; i++) {
        desc_search_expect_many(report->runners->searches[i], map);
    }
    progress bar = progress_start("queries", scenario->count);
    /* Rows that stream to the terminal show the progress themselves. */
    bool has_bar = is_for_people(report) || !console_is_terminal(report->out);
    for (int32_t i = 0; i < scenario->count && !ferror(report->out); i++) {
        listing_add_query(&list, map, &scenario->queries[i]);
        if (has_bar) {
            progress_update(&bar, i + 1);
        }
    }
    progress_clear(&bar);
    listing_finish(&list);
    if (is_for_people(report)) {
        print_totals(&list);
    }
    if (on_obstacle > 0) {
        fflush(report->out);
        console_warn("%s: not searched, for an end on an obstacle: %d of %d queries",
                     scenario->name, on_obstacle, scenario->count);
    }
}
