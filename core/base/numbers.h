/* Integer helpers that the bound and the planner share. */
#pragma once

#include <desc/random.h>
#include <desc/strategy.h>

/* Macros, so that loops over bytes stay loops over bytes. They evaluate an argument twice. */
#define DESC_MIN(a, b) ((a) < (b) ? (a) : (b))
#define DESC_MAX(a, b) ((a) > (b) ? (a) : (b))

static inline int64_t desc_clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : DESC_MIN(value, high);
}

/* Both ends included. */
static inline int32_t desc_between(desc_random *random, int32_t low, int32_t high) {
    return low + (int32_t)desc_random_below(random, (uint32_t)(high - low + 1));
}

/* A quick hash, of which every bit is fit for use. */
static inline uint64_t desc_scramble(uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;
    return bits ^ bits >> 32;
}

/* Roughly -log(uniform), in 256ths. Whole numbers keep it the same on every machine. */
static inline int64_t desc_exponential(uint64_t bits) {
    return (__builtin_clzll(bits | 1) * 256 + (int64_t)(bits & 255)) * 2 / 3;
}

/* A cell's index in the view's `cells`. */
static inline int32_t desc_cell_index(const desc_view *view, desc_pos at) {
    return at.row * view->stride + at.col;
}
