#include "arena/views/report/run_list.h"

#include <inttypes.h>

#include "arena/contest/stats/standings.h"
#include "arena/store/recall.h"

enum { NAMES_SHOWN_TO_PEOPLE = 3 };

typedef struct lineup {
    char *entrants, *winners; /* none has won while matches are missing */
} lineup;

static void add_name(char **list, const char *name, size_t index, size_t count, size_t limit) {
    if (index < limit) {
        string_append(list, "%s%s", index ? ", " : "", name);
    } else if (index == limit) {
        string_append(list, " and %zu more", count - limit);
    }
}

static bool load_lineup(store *db, int64_t run, size_t limit, lineup *out, desc_error *error) {
    *out = (lineup){string_copy(""), string_copy("")};
    results all;
    bool ok = results_load(db, run, &all, error);
    standing *standings = ok ? standings_of(&all) : NULL;
    size_t winners = 0;
    for (size_t i = 0; ok && i < all.entrant_count; i++) {
        add_name(&out->entrants, all.entrants[i].name, i, all.entrant_count, limit);
        winners += all.missing == 0 && standings[i].rank == 1;
    }
    for (size_t i = 0; i < winners; i++) {
        add_name(&out->winners, standings[i].totals->name, i, winners, limit);
    }
    free(standings);
    results_free(&all);
    return ok;
}

static void add_run(table *rows, const run_summary *each, const lineup *names) {
    table_add_integer(rows, each->run);
    table_add_text(rows, each->started);
    if (each->shard.index > 0 && each->shard.count > 1) {
        table_add(rows, "%s %" PRId64 "/%" PRId64, each->command, each->shard.index,
                  each->shard.count);
    } else {
        table_add_text(rows, each->command);
    }
    table_add_integer(rows, each->entrants);
    table_add_integer(rows, each->grids);
    table_add_integer(rows, each->matches);
    table_add_integer(rows, each->entrants * each->grids * each->repeats - each->matches);
    table_add_text(rows, each->tag);
    table_add_text(rows, names->entrants);
    table_add_text(rows, names->winners);
}

static void print_runs(const run_summary *runs, const lineup *names, size_t count,
                       output_format format) {
    static const column columns[] = {
        {"run", COLUMN_NUMBER},        {"started", COLUMN_TEXT}, {"command", COLUMN_TEXT},
        {"strategies", COLUMN_NUMBER}, {"grids", COLUMN_NUMBER}, {"matches", COLUMN_NUMBER},
        {"missing", COLUMN_NUMBER},    {"tag", COLUMN_TEXT},     {"entrants", COLUMN_TEXT},
        {"winner", COLUMN_TEXT},       {"version", COLUMN_TEXT}, {"compiler", COLUMN_TEXT}};
    bool is_data = format_is_data(format);
    table *rows = table_start(stdout, format, columns, COUNT_OF(columns) - (is_data ? 0 : 2));
    for (size_t i = 0; i < count; i++) {
        add_run(rows, &runs[i], &names[i]);
        if (is_data) {
            table_add_text(rows, runs[i].version);
            table_add_text(rows, runs[i].compiler);
        }
    }
    table_finish(rows);
    table_remark(stdout, format, "%s",
                 count ? "Times are UTC. `desc report RUN` shows one, by its number or its tag."
                       : "There are none yet; `desc run` plays a tournament.");
}

bool run_list_print(store *db, output_format format, desc_error *error) {
    run_summary *runs = NULL;
    size_t count = 0, limit = format_is_data(format) ? SIZE_MAX : NAMES_SHOWN_TO_PEOPLE;
    bool ok = !db || recall_runs(db, &runs, &count, error);
    lineup *names = allocate(count, sizeof *names);
    for (size_t i = 0; ok && i < count; i++) {
        ok = load_lineup(db, runs[i].run, limit, &names[i], error);
    }
    if (ok) {
        print_runs(runs, names, count, format);
    }
    for (size_t i = 0; i < count; i++) {
        free(names[i].entrants);
        free(names[i].winners);
    }
    free(names);
    run_summaries_free(runs, count);
    return ok;
}
