/* How a match ends, and what it then scores. */
#pragma once

#include "core/game/rules.h"

typedef enum desc_outcome {
    DESC_CLEARED,
    DESC_STEP_LIMIT,
    DESC_STUCK,
    DESC_STOPPED,
    DESC_ILLEGAL, /* from here on they are faults */
    DESC_CRASH,
    DESC_TIMEOUT,
    DESC_MEMORY,
} desc_outcome;

/* By outcome, ending in NULL. */
extern const char *const desc_outcome_names[];

typedef enum desc_fault_policy { DESC_ON_FAULT_FORFEIT, DESC_ON_FAULT_KEEP } desc_fault_policy;

/* The [rules] section: what strategies see, and what only the referee needs. */
typedef struct desc_rule_set {
    desc_rules game; /* max_steps may be DESC_STEPS_AUTO */
    desc_fault_policy on_fault;
} desc_rule_set;

static inline bool desc_outcome_is_fault(desc_outcome which) {
    return which >= DESC_ILLEGAL;
}

/* The outcome if play ends here without a fault: DESC_STOPPED, unless the game is over. */
static inline desc_outcome desc_outcome_of(const desc_view *view) {
    if (view->spam_left == 0) {
        return DESC_CLEARED;
    }
    if (view->steps >= view->rules->max_steps) {
        return DESC_STEP_LIMIT;
    }
    return view->legal_moves ? DESC_STOPPED : DESC_STUCK;
}

/* Whether the rules allow another move. */
static inline bool desc_is_open(const desc_view *view) {
    return desc_outcome_of(view) == DESC_STOPPED;
}

/* The score of not moving at all, on a grid with this much spam. */
static inline int64_t desc_idle_score(const desc_rules *rules, int32_t spam) {
    return (int64_t)rules->leftover_points * spam;
}

/* The score of a match that ends here in that way. */
int64_t desc_outcome_score(const desc_view *view, desc_outcome which, desc_fault_policy on_fault);

/* The part of the possible gain over not moving that a score makes; 1 if there is none to make. */
static inline double desc_unfloored_share(double score, int64_t idle, int64_t bound) {
    return bound == idle ? 1 : (score - (double)idle) / ((double)bound - (double)idle);
}

/* A match's share. It has a floor of 0, or a grid with little to gain could outweigh the rest. */
static inline double desc_share(double score, int64_t idle, int64_t bound) {
    return desc_unfloored_share(score > (double)idle ? score : (double)idle, idle, bound);
}

/* What stands in the way of an illegal move, 0 to 7: "into a wall". */
const char *desc_obstacle_of(const desc_view *view, desc_move move);

/* Why `move` cannot be played here: "move 37: head A north into a wall at 3,5". Any value will do
 * for `move`. */
typedef struct desc_refusal {
    char text[128];
} desc_refusal;
desc_refusal desc_refusal_of(const desc_view *view, desc_move move);
