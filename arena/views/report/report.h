/* A stored run, as text or as data. */
#pragma once

#include "arena/base/value.h"
#include "arena/contest/stats/standings.h"
#include "arena/views/text/table.h"

typedef struct report_style {
    output_format format;
    bool with_moves;
    bool by_grid;          /* also each entrant's score on each grid */
    const char *group_by;  /* NULL, or also the standings in groups: see grouping_of */
    bool standings_only;   /* nothing that tells of the grids */
    bool anonymous;        /* the names are pseudonyms */
    bool without_hints;    /* no command to paste */
    bool may_be_published; /* it goes to a file or a pipe */
    bool just_played;      /* this command made the run */
} report_style;

bool report_print(FILE *out, store *db, const results *all, const report_style *style,
                  desc_error *error);

/* On standard error: matches near the CPU limit, and trouble after a game's end. */
void report_warn(const results *all);

/* "144 matches: 24 played, 120 reused", and more if there is more to say. The caller frees it. */
char *report_tally(const results *all);

/* A sentence on the matches that are missing, for the caller to free, or NULL if none is. */
char *report_gap(const results *all);

/* "12ms", "1.5s". */
value_text format_cpu(int64_t us);

/* "1 match", "2 matches". */
value_text count_of_matches(int64_t count);
