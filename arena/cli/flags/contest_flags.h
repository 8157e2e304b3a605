/* The flags of the commands that play matches or report on them. */
#pragma once

#include "arena/cli/flags/config_flags.h"
#include "arena/cli/flags/suite_flags.h"
#include "arena/contest/contest.h"
#include "arena/views/report/report.h"
#include "arena/views/report/verdict.h"

extern const flag db_flag, fresh_flag, tag_flag, repeat_flag, moves_flag, by_grid_flag, by_flag,
    group_by_flag;

/* Each gives the flag's value or its default. */
const char *flag_database(const arguments *given);
batch_mode flag_mode(const arguments *given);
bool flag_repeat(const arguments *given, int64_t *repeat, desc_error *error);

/* The configuration and the dispatcher, with no grids or entrants yet. --by sets `rank_by`, and
 * --gen `drawn`. Free `games` even after a failure. */
bool contest_from_flags(const arguments *given, contest *games, desc_error *error);

/* For carrying on a comparison of `a` and `b` under the same flags. The caller frees it, and sets
 * `grid_supply` if the grids are not those of --gen and there are more to be had. */
follow_up follow_up_from_flags(const arguments *given, const contest *games, const char *a,
                               const char *b);

bool report_style_from_flags(const arguments *given, report_style *style, desc_error *error);
