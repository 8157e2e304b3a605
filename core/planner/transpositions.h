/* A transposition table: the positions that the exact search has met, each with its best score.
 * They are told apart by a 128-bit hash. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <desc/strategy.h>

/* Starts zeroed but for `limit`, the most positions that it may hold. */
typedef struct desc_transpositions {
    size_t limit, count, capacity;
    struct desc_transposition *table;
} desc_transpositions;

void desc_transpositions_free(desc_transpositions *seen);

/* Sets whether the position is new, or scores more than before, and remembers it. False if there
 * is no room. */
bool desc_transpositions_note(desc_transpositions *seen, const desc_view *view, bool *is_new);
