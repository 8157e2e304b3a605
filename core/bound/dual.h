/* A feasible solution of the dual problem: cuts with their duals, and what those leave of each
 * arc's cost and each spam's prize.
 *
 * Cells are numbered within the grid's block. An arc is numbered by the cell that it enters times
 * four, plus the direction that it comes from. */
#pragma once

#include "core/game/grid.h"

typedef struct desc_dual {
    int32_t *reduced_cost;    /* by arc */
    int32_t *remaining_prize; /* by cell */
    int64_t gain;             /* the sum of the remaining prizes, which bounds every tree's */
    int32_t *log; /* for each raise: the spam, the increment, the cut's size, its arcs */
    size_t cell_count, log_size, log_capacity;
} desc_dual;

/* All zero. Free `dual` even if memory runs out. */
bool desc_dual_init(desc_dual *dual, size_t cell_count);
void desc_dual_free(desc_dual *dual);

/* Raises a cut's dual at the expense of a spam, by as much of `most` as stays feasible. */
bool desc_dual_raise(desc_dual *dual, int32_t spam, const int32_t *cut, int32_t size, int32_t most);

/* Sets `copy` to `dual` without the raises of the spam that `is_dropped`, which is by cell. */
bool desc_dual_copy_without(desc_dual *copy, const desc_dual *dual, const bool *is_dropped);
