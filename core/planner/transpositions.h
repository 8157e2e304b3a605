/* The positions that the exact search has met, each with its best score. They are told apart by a
 * 128-bit hash. */
#ifndef DESC_PLANNER_TRANSPOSITIONS_H
#define DESC_PLANNER_TRANSPOSITIONS_H

#include <stdbool.h>
#include <stddef.h>

#include <desc/strategy.h>

/* Starts zeroed but for `limit`, the most positions that it may hold. */
typedef struct desc_positions {
    size_t limit, count, capacity;
    struct desc_met_position *table;
} desc_positions;

void desc_positions_free(desc_positions *positions);

/* Sets whether the position is new, or scores more than before, and remembers it. False if there
 * is no room. */
bool desc_positions_note(desc_positions *positions, const desc_view *view, bool *is_new);

#endif
