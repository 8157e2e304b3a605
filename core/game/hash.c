#include <desc/game.h>

#include <string.h>

#include "core/base/numbers.h"

/* The sum, over blocks of 16 bytes, of the folded product of their halves, each under a key that
 * depends on its place. No block waits for another, so it runs at the speed of the multiplier. */
typedef struct hasher {
    uint64_t sum, keys[2];
} hasher;

static inline void add_block(hasher *hash, const uint64_t halves[2]) {
    hash->keys[0] += 0x9E3779B97F4A7C15U;
    hash->keys[1] += 0xD1B54A32D192ED03U;
    __uint128_t product = (__uint128_t)(halves[0] ^ hash->keys[0]) * (halves[1] ^ hash->keys[1]);
    hash->sum += (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline void add_bytes(hasher *hash, const void *bytes, size_t size) {
    uint64_t halves[2], rest[2] = {0};
    size_t at = 0;
    for (; at + sizeof halves <= size; at += sizeof halves) {
        memcpy(halves, (const char *)bytes + at, sizeof halves);
        add_block(hash, halves);
    }
    memcpy(rest, (const char *)bytes + at, size - at);
    add_block(hash, rest);
}

uint64_t desc_position_hash(const desc_view *view) {
    hasher hash = {.sum = view->rules->switch_points ? (uint64_t)view->last_head : 0};
    add_bytes(&hash, view->cells, (size_t)view->rows * (size_t)view->stride);
    add_bytes(&hash, view->body, (size_t)view->length * sizeof *view->body);
    return desc_scramble(hash.sum);
}
