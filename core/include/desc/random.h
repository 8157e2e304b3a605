/* Seeded random numbers (SplitMix64) that are the same on every machine and in every release.
 *
 *     desc_random random = desc_random_seeded(view->seed);
 *     desc_move move = (desc_move)desc_random_below(&random, DESC_MOVE_COUNT);
 */
#ifndef DESC_RANDOM_H
#define DESC_RANDOM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A plain value: copy it to repeat a sequence. */
typedef struct desc_random {
    uint64_t state;
} desc_random;

desc_random desc_random_seeded(uint64_t seed);

/* 64 random bits. */
uint64_t desc_random_next(desc_random *random);

/* One of 0 to `count` - 1, each as likely as the others; 0 if `count` is 0. */
uint32_t desc_random_below(desc_random *random, uint32_t count);

/* A number from 0 up to, but not including, 1. */
double desc_random_unit(desc_random *random);

/* A seed for the part of a job called `label`, unrelated to the seeds of its other parts. */
uint64_t desc_random_derive(uint64_t seed, uint64_t label);

#ifdef __cplusplus
}
#endif

#endif
