#include "arena/contest/tune/holdout.h"

#include <string.h>
#include <sys/param.h>

#include "arena/contest/stats/paired.h"
#include "arena/match/order.h"

enum { MAX_HELD_OUT = 200 };

/* By the cells alone, so that equal grids are adjacent and their names do not matter. */
static int shuffled(const void *left, const void *right, void *seed) {
    uint64_t a = match_seed(*(const uint64_t *)seed, &((const named_grid *)left)->hash, -1);
    uint64_t b = match_seed(*(const uint64_t *)seed, &((const named_grid *)right)->hash, -1);
    return (a > b) - (a < b);
}

static size_t held_out_of(size_t count) {
    size_t least = count / 2 >= MIN_DECISIVE_PAIRS ? MIN_DECISIVE_PAIRS : 1;
    return MIN(MAX(count / 3, least), MAX_HELD_OUT);
}

static bool is_copy(const grid_set *all, size_t index) {
    return index > 0 && strcmp(all->items[index].hash.hex, all->items[index - 1].hash.hex) == 0;
}

void holdout_split(grid_set *all, uint64_t seed, grid_set *training, grid_set *held_out) {
    qsort_r(all->items, all->count, sizeof *all->items, shuffled, &seed);
    size_t distinct = 0;
    for (size_t i = 0; i < all->count; i++) {
        distinct += !is_copy(all, i);
    }
    size_t held = held_out_of(distinct);
    size_t end = 0;
    for (size_t seen = 0; end < all->count && (seen < held || is_copy(all, end)); end++) {
        seen += !is_copy(all, end);
    }
    *held_out = (grid_set){all->items, end};
    *training = end < all->count ? (grid_set){all->items + end, all->count - end} : *held_out;
}
