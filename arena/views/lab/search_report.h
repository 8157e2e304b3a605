/* Running searches and printing their results, a row for each query and algorithm. JSON and CSV
 * are written as they come, because the paths of a large scenario may not fit in memory. */
#pragma once

#include "arena/lab/lineup.h"
#include "arena/lab/puzzle.h"
#include "arena/views/text/table.h"
#include "core/formats/scenario.h"

typedef struct search_report {
    FILE *out;
    output_format format;
    bool brief; /* leaves out the paths and `walked`, which is then not worked out */
    const lineup *runners;
} search_report;

void search_report_puzzle(const search_report *report, const puzzle *task);

/* The scenario has passed its check against the map. As a table or Markdown it is always brief, and
 * ends with each algorithm's totals. */
void search_report_scenario(const search_report *report, const desc_map *map,
                            const desc_scenario *scenario);
