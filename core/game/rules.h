/* The settings of the rules, and how moves are written. */
#pragma once

#include "core/game/grid.h"

/* Stored results are reused only under the same version. Raise it when the same moves on the same
 * grid could be judged differently. */
enum { DESC_RULES_VERSION = 1 };

enum { DESC_MAX_POINTS = 1000000, DESC_MAX_STEPS = 100000000, DESC_STEPS_AUTO = -1 };

/* The assignment's rules, with `max_steps` at DESC_STEPS_AUTO. */
desc_rules desc_rules_default(void);

/* The rules with an automatic `max_steps` worked out for this grid. */
desc_rules desc_rules_on(const desc_rules *rules, const desc_grid *grid);

/* What crunching a spam adds to the score, its step aside. */
static inline int64_t desc_prize(const desc_rules *rules) {
    return (int64_t)rules->spam_points - rules->leftover_points;
}

/* No two games on a grid of this size and spam differ by more, nor does a score differ from 0. */
int64_t desc_score_span(const desc_rules *rules, int32_t rows, int32_t cols, int32_t spam);

/* NESW for head A, nesw for head B. `move` is 0 to 7. */
static inline char desc_move_letter(desc_move move) {
    return "NESWnesw"[move];
}

/* DESC_STOP for a letter that is no move. */
static inline desc_move desc_move_from_letter(char letter) {
    static const uint8_t move_plus_one[256] = {
        ['N'] = 1, ['E'] = 2, ['S'] = 3, ['W'] = 4, ['n'] = 5, ['e'] = 6, ['s'] = 7, ['w'] = 8};
    return move_plus_one[(uint8_t)letter] - 1;
}

/* "north", "east", "south" or "west". */
const char *desc_direction_name(int32_t direction);
