/* What a strategy is told of its match, in the arena and wherever else its moves are repeated. */
#pragma once

#include <desc/random.h>

enum {
    DESC_DEFAULT_SEED = 1,
    DESC_DEFAULT_CPU_US = 10 * 1000 * 1000,
    DESC_DEFAULT_MEMORY_BYTES = 512 << 20,
};

/* `grid_number` is the first 64 bits of the SHA-256 of desc_grid_format's text. */
static inline uint64_t desc_match_seed(uint64_t tournament_seed, uint64_t grid_number,
                                       int64_t repeat) {
    return desc_random_derive(desc_random_derive(tournament_seed, grid_number), (uint64_t)repeat);
}
