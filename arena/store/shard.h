/* A fixed share of a tournament's matches. */
#pragma once

#include <desc/random.h>

enum { MAX_SHARDS = 100000 };

typedef struct shard {
    int64_t index, count; /* 1 of 1 is the whole */
} shard;

/* The shard, from 1, that plays a match. Matches are numbered from 0 by entrant, grid and repeat.
 * Each run of `count` matches is dealt round from a random start, so shards differ in size by one
 * at most, and none gets all of one entrant or of one grid. Stored shards depend on this. */
static inline int64_t shard_of_match(int64_t number, int64_t count) {
    uint64_t start = desc_random_derive((uint64_t)(number / count), 0) % (uint64_t)count;
    return (number + (int64_t)start) % count + 1;
}
