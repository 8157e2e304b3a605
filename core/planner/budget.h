/* How much searching is left. Work is counted, not timed, so a budget gives the same game on every
 * machine. A unit is about a nanosecond on the processor that the costs were measured on. */
#ifndef DESC_PLANNER_BUDGET_H
#define DESC_PLANNER_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

enum { DESC_WORK_PER_US = 1000, DESC_WORK_PER_MS = 1000000 };

typedef struct desc_budget {
    int64_t work;
    /* NULL, or asked after each millisecond's work. True spends all that is left. */
    bool (*is_time_up)(void *context);
    void *context;
    int64_t unwatched; /* work done since it was last asked */
} desc_budget;

static inline bool desc_budget_is_spent(const desc_budget *budget) {
    return budget->work <= 0;
}

static inline void desc_budget_spend(desc_budget *budget, int64_t work) {
    budget->work -= work;
    budget->unwatched += work;
    if (budget->unwatched >= DESC_WORK_PER_MS) {
        budget->unwatched = 0;
        if (budget->is_time_up && budget->is_time_up(budget->context)) {
            budget->work = 0;
        }
    }
}

#endif
