/* A prize-collecting tour of a distance table's spam, as if the DESC were one head with no body.
 * It is found by simulated annealing, and gives the beam search its order. */
#pragma once

#include <desc/random.h>

#include "core/planner/distances.h"

typedef struct desc_tour_terms {
    int32_t prize;      /* the steps that a spam is worth */
    int32_t max_length; /* in steps */
    int32_t trials;     /* changes to try, for each spam */
} desc_tour_terms;

typedef struct desc_tour {
    int32_t count;
    int32_t longest_hop;
    int16_t spam[DESC_TABLE_MAX_SPAM];
} desc_tour;

/* The table must have some spam. */
void desc_tour_find(desc_tour *tour, const desc_table *table, desc_tour_terms terms,
                    desc_random *random, desc_budget *budget);
