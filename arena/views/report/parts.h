/* What the text and the data forms of a report share. */
#pragma once

#include "arena/views/report/groups.h"
#include "arena/views/report/match_rows.h"
#include "arena/views/report/notice.h"
#include "arena/views/report/report.h"

typedef struct report {
    FILE *out;
    store *db;
    const results *all;
    const standing *standings;
    report_style style;
    grouping groups;
} report;

bool report_print_text(const report *of, desc_error *error);
bool report_print_data(const report *of, desc_error *error);

void report_print_standings(const report *of);
void report_print_by_grid(const report *of);
bool report_print_matches(const report *of, desc_error *error);

static inline match_row report_row(const report *of, const match_place *place,
                                   const match_result *result) {
    return (match_row){of->all->entrants[place->entrant].name, of->all->grids[place->grid].name,
                       place->repeat, result, of->style.with_moves};
}
