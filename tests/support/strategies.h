/* Playing a bundled strategy inside the test's own process, where the sanitizers see it. */
#pragma once

#include "core/game/rules.h"

/* What may differ from a match under the defaults. Zero stands for the default. */
typedef struct match_setup {
    const desc_rules *rules;
    const char *param; /* one parameter to set to `value` */
    double value;
    uint64_t seed;
    int64_t cpu_limit_us;
} match_setup;

/* The strings last until the test ends. */
typedef struct played_match {
    int64_t score, idle_score, steps;
    int32_t spam_left;
    const char *moves;
    const char *notes; /* the first few thousand, each on a line after its step, as in "12: text" */
    int64_t marks[4];  /* how many of each kind */
} played_match;

/* An illegal move, or a mark off the grid, fails the test. */
played_match play_plugin(const desc_strategy *strategy, const desc_grid *grid, match_setup setup);

/* The same for a bundled strategy, on a grid or on the text of a grid file. */
played_match play_strategy(const char *name, const desc_grid *grid, match_setup setup);
played_match play_strategy_on(const char *name, const char *grid_text, match_setup setup);

/* The mean share, (score - idle) / (bound - idle), over the reference grids whose names begin with
 * `prefix`. */
double reference_share(const char *name, const char *prefix, match_setup setup);

/* play_strategy_on, with the default setup. */
played_match play_drawn(const char *name, const char *grid);

/* The DESC crunches its way along the top, and then lies across the mouth of the shaft. */
extern const char cut_off_grid[];
