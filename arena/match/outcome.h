/* How a match ends, and what it then scores. */
#ifndef ARENA_MATCH_OUTCOME_H
#define ARENA_MATCH_OUTCOME_H

#include "core/game/position.h"

typedef enum outcome {
    OUTCOME_CLEARED,
    OUTCOME_STEP_LIMIT,
    OUTCOME_STUCK,
    OUTCOME_STOPPED,
    OUTCOME_ILLEGAL, /* from here on they are faults */
    OUTCOME_CRASH,
    OUTCOME_TIMEOUT,
    OUTCOME_MEMORY,
} outcome;

/* By outcome, ending in NULL. */
extern const char *const outcome_names[];

typedef enum fault_policy { ON_FAULT_FORFEIT, ON_FAULT_KEEP } fault_policy;

/* The [rules] section: what strategies see, and what only the referee needs. */
typedef struct rule_set {
    desc_rules game; /* max_steps may be DESC_STEPS_AUTO */
    fault_policy on_fault;
} rule_set;

static inline bool outcome_is_fault(outcome which) {
    return which >= OUTCOME_ILLEGAL;
}

/* The outcome if play ends here without a fault: `stopped`, unless the game is over. */
outcome outcome_at(const desc_view *view);

/* The score of a match that ends here in that way. */
int64_t outcome_score(const desc_view *view, outcome which, fault_policy on_fault);

/* Why `move` cannot be played here: "move 37: head A north into a wall at 3,5". The caller frees
 * it. Any value will do for `move`. */
char *refusal_in_words(const desc_view *view, desc_move move);

#endif
