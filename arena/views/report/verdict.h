/* The two answers of a comparison, in words and as JSON: whether B leads on typical grids, and
 * whether it is better on average. */
#pragma once

#include <jansson.h>

#include "arena/base/value.h"
#include "arena/contest/stats/head_to_head.h"
#include "arena/views/text/table.h"

/* The makings of a `desc compare --until-clear` that carries a comparison on. The strings are
 * borrowed, and the lists hold words of the command line. */
typedef struct follow_up {
    const char *a, *b;
    string_list flags;      /* all that must stay the same, but for the grids */
    string_list grid_flags; /* those that chose the grids */
    size_t grid_supply;     /* how many grids those can give; others are drawn if that is too few */
    bool is_fresh;          /* it would reuse no result */
    int jobs;
} follow_up;

void follow_up_free(follow_up *next);

/* The answers, what it would take to settle them, and the figures. Without `next` there are no
 * commands and no times. It prints nothing in a data format. */
void verdict_print(FILE *out, output_format format, const head_to_head *pair,
                   const follow_up *next);

/* Adds the keys from "pairs" to "rare_loss". */
void verdict_add_json(json_t *object, const head_to_head *pair);

/* An object with "a", "b" and those keys, for the caller to release. */
json_t *verdict_json(const head_to_head *pair);

/* With its sign, and with enough decimals that it does not look like 0. */
value_text format_difference(double value, ranking measure);
