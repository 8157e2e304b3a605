#include "arena/match/order.h"

#include <string.h>

#include "core/game/match.h"

uint64_t match_seed(uint64_t tournament_seed, const digest *grid_hash, int64_t repeat) {
    return desc_match_seed(tournament_seed, digest_number(grid_hash), repeat);
}

match_brief order_brief(const match_order *order) {
    match_brief brief = {.rows = order->grid->rows,
                         .cols = order->grid->cols,
                         .rules = desc_rules_on(&order->rules->game, order->grid),
                         .seed = order->seed,
                         .cpu_us = order->told_cpu_us ? order->told_cpu_us : order->limits->cpu_us,
                         .memory_bytes = order->limits->memory_bytes};
    memcpy(brief.params, order->params, sizeof brief.params);
    return brief;
}

void order_write(const match_order *order, match_sheet *sheet) {
    sheet->brief = order_brief(order);
    memcpy((char *)sheet + sheet_layout_of(&sheet->brief).grid, desc_grid_block(order->grid),
           desc_grid_block_size(order->grid));
}
