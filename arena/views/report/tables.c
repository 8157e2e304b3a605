/* The tables of a report. */
#include "arena/views/report/parts.h"

#include <math.h>

#include "arena/base/memory.h"
#include "arena/store/figures.h"

static const char *lead_in_words(const report *of, size_t place) {
    if (place + 1 == of->all->entrant_count) {
        return "";
    }
    return standing_is_clear_of_next(&of->standings[place]) ? "clear" : "~";
}

void report_print_standings(const report *of) {
    static const column columns[] = {{"rank", COLUMN_NUMBER},     {"strategy", COLUMN_TEXT},
                                     {"total", COLUMN_NUMBER},    {"mean", COLUMN_NUMBER},
                                     {"share", COLUMN_NUMBER},    {"won", COLUMN_NUMBER},
                                     {"crunched", COLUMN_NUMBER}, {"faults", COLUMN_NUMBER},
                                     {"cpu", COLUMN_FIGURE},      {"lead", COLUMN_TEXT}};
    table *rows = table_start(of->out, of->style.format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < of->all->entrant_count; i++) {
        const standing *each = &of->standings[i];
        double cpu_ms = (double)each->totals->cpu_us / US_PER_MS;
        table_add_integer(rows, each->rank);
        table_add_text(rows, each->totals->name);
        table_add_integer(rows, each->totals->total);
        table_add_real(rows, "%.1f", each->mean);
        table_add_real(rows, "%.3f", each->share);
        table_add_integer(rows, each->grids_won);
        table_add_integer(rows, each->totals->crunched);
        table_add_integer(rows, each->totals->faults.count);
        table_add(rows, cpu_ms < 999.5 ? "%.0fms" : "%.1fs",
                  cpu_ms < 999.5 ? cpu_ms : cpu_ms / 1000);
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

void report_print_by_grid(const report *of) {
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

bool report_print_matches(const report *of, desc_error *error) {
    string_list figures = {0};
    bool ok = figures_list(of->db, of->all, &figures, error);
    listing to = {of, match_rows_start(of->out, of->style.format, of->style.with_moves, figures)};
    ok = ok && results_each_match(of->db, of->all, of->style.with_moves, add_match, &to, error);
    match_rows_finish(&to.rows);
    return ok;
}
