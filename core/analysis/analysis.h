/* Which moves of a game lost the points.
 *
 * A position's value is the score of the best whole game found through it, so values never rise
 * along a game. A mistake is a move at which the value falls. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DESC_ANALYSIS_MAX_CELLS = 256 * 256, DESC_ANALYSIS_MAX_MOVES = 1 << 20 };
enum { DESC_REASON_SIZE = 200 };

typedef struct desc_mistake {
    /* From 1. The move after the game's last is its stop or its fault. */
    int64_t move;
    /* The same, unless the game is too long to value every position. Then the moves from `move` to
     * this one have the cost between them. */
    int64_t last_move;
    int64_t cost;
    char *better;         /* a whole game's letters; it leaves the played one at `move` */
    int64_t better_score; /* which is the value before the mistake */
    bool is_proved;       /* the values before and after it are exact, and so its cost is */
    char reason[DESC_REASON_SIZE];
} desc_mistake;

/* The costs add up to best - score. */
typedef struct desc_analysis {
    int64_t score, best;
    bool is_best_proved;
    desc_mistake *mistakes; /* in the order of the game */
    size_t count;
} desc_analysis;

/* Safe on a zeroed analysis, which is also what it leaves. */
void desc_analysis_free(desc_analysis *analysis);

/* "move 39", or "moves 39-51". */
typedef struct desc_label {
    char text[48];
} desc_label;
desc_label desc_label_of(const desc_mistake *mistake);

/* The first mistake that comes after so many moves, or NULL. */
const desc_mistake *desc_mistake_after(const desc_analysis *analysis, int64_t moves);

/* The mistake that is about to be made after so many moves, or else has just been; or NULL. */
const desc_mistake *desc_mistake_at(const desc_analysis *analysis, int64_t moves);

/* The value of the position after so many moves, and whether it is exact. */
int64_t desc_value_after(const desc_analysis *analysis, int64_t moves);
bool desc_is_value_proved(const desc_analysis *analysis, int64_t moves);
