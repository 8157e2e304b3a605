/* One match to be played. Everything is borrowed. */
#pragma once

#include "arena/match/plugin_file.h"
#include "arena/match/protocol/limits.h"
#include "arena/match/protocol/sheet.h"
#include "core/game/outcome.h"

typedef struct match_order {
    const plugin_image *plugin;
    const double *params; /* MAX_PARAMS of them */
    const desc_grid *grid;
    const desc_rule_set *rules;
    const match_limits *limits;
    uint64_t seed;
    bool sanitized;
    int64_t told_cpu_us; /* the CPU limit that the plugin is told of; 0 for the one in `limits` */
} match_order;

/* From the tournament's seed, the grid's cells and the repeat alone, so that every strategy meets
 * the same seeds. */
uint64_t match_seed(uint64_t tournament_seed, const digest *grid_hash, int64_t repeat);

match_brief order_brief(const match_order *order);

/* Writes the brief and the grid on a zeroed sheet. */
void order_write(const match_order *order, match_sheet *sheet);
