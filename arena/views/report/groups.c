#include "arena/views/report/groups.h"

#include <math.h>

#include "arena/base/json.h"
#include "arena/base/memory.h"
#include "arena/contest/stats/standings.h"

json_t *group_json(const group *of) {
    json_t *object = must(json_pack("{so sI}", "group", json_text(of->name), "grids",
                                    (json_int_t)of->part.grid_count));
    if (!isnan(of->low)) {
        json_object_set_new(object, "low", json_finite(of->low));
        json_object_set_new(object, "high", json_finite(of->high));
    }
    return object;
}

json_t *group_standings_json(const group *of) {
    json_t *object = group_json(of), *list = must(json_array());
    standing *standings = standings_without_leads(&of->part);
    for (const standing *each = standings; each < standings + of->part.entrant_count; each++) {
        json_array_append_new(
            list, json_pack("{sI so sI sI sI so so sI}", "rank", (json_int_t)each->rank, "strategy",
                            json_text(each->totals->name), "total", (json_int_t)each->totals->total,
                            "matches", (json_int_t)each->totals->matches, "faults",
                            (json_int_t)each->totals->faults.count, "mean", json_finite(each->mean),
                            "share", json_finite(each->share), "won", (json_int_t)each->grids_won));
    }
    free(standings);
    json_object_set_new(object, "standings", list);
    return object;
}

static void add_rows(table *rows, output_format format, const group *of) {
    standing *standings = standings_without_leads(&of->part);
    for (const standing *each = standings; each < standings + of->part.entrant_count; each++) {
        bool names_group = each == standings || format_is_data(format);
        table_add_text(rows, names_group ? of->name : "");
        table_add_real(rows, "%.0f", names_group ? (double)of->part.grid_count : NAN);
        table_add_integer(rows, each->rank);
        table_add_text(rows, each->totals->name);
        table_add_integer(rows, each->totals->total);
        table_add_real(rows, "%.1f", each->mean);
        table_add_real(rows, "%.3f", each->share);
        table_add_integer(rows, each->grids_won);
        table_add_integer(rows, each->totals->faults.count);
    }
    free(standings);
}

void groups_print_standings(FILE *out, output_format format, const grouping *groups) {
    const column columns[] = {{format_is_data(format) ? "group" : groups->by, COLUMN_TEXT},
                              {"grids", COLUMN_NUMBER},
                              {"rank", COLUMN_NUMBER},
                              {"strategy", COLUMN_TEXT},
                              {"total", COLUMN_NUMBER},
                              {"mean", COLUMN_NUMBER},
                              {"share", COLUMN_NUMBER},
                              {"won", COLUMN_NUMBER},
                              {"faults", COLUMN_NUMBER}};
    table *rows = table_start(out, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < groups->count; i++) {
        add_rows(rows, format, &groups->items[i]);
    }
    table_finish(rows);
}
