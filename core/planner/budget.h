/* How much searching is left. Work is counted, not timed, so a budget gives the same game on every
 * machine. A unit is about a nanosecond. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { DESC_WORK_PER_US = 1000, DESC_WORK_PER_MS = 1000000 };

/* What each operation is charged. The costs were measured on one processor, and no program here
 * repeats that. Changing one changes the games that the planner plays. */
enum {
    WORK_PER_SET_UP_CELL = 10, /* once for the match, and once more for the search */
    WORK_PER_RESTART = 20000,
    WORK_PER_REPLAYED_MOVE = 30,
    WORK_PER_PATH_CELL = 28,
    WORK_PER_PATH_MOVE = 50,
    WORK_PER_VERTEX = 50, /* of a distance table */
    WORK_PER_DISTANCE = 6,
    WORK_PER_SPAM_PAIR = 4, /* to start a tour */
    WORK_PER_TOUR_TRIAL = 35,
    WORK_PER_BEAM_STEP = 2500,
    WORK_PER_LINE = 130,
    WORK_PER_LINE_MOVE = 25,
    WORK_PER_SAVED_MOVE = 2,
    WORK_PER_ESTIMATE = 40,
    WORK_PER_TREE_EDGE = 12,
    WORK_PER_WINDOW_DISTANCE = 2,
    WORK_PER_WIDTH = 550, /* not charged: a forecast of all that one line takes for one step */
    WORK_PER_CORRIDOR_WIDTH = 1100, /* the same along a tree */
    WORK_PER_CORRIDOR_CELL = 20,
    WORK_PER_SPANNED_CELL = 30,
    WORK_PER_TRAVERSED_CELL = 40,
    WORK_PER_EXCHANGE = 45,
    WORK_PER_CYCLE_CELL = 11,
    WORK_PER_TREE_MOVE = 60,
    WORK_PER_ROTATION = 40,
    WORK_PER_REVERSED_CELL = 1,
    WORK_PER_POSITION = 300, /* of the exact search */
    WORK_PER_ASCENT = 1000,
    WORK_PER_ASCENT_CELL = 18,
};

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
            budget->work =
                -((int64_t)1 << 60); /* so that giving back some that was held changes nothing */
        }
    }
}

static inline bool desc_budget_charge_whole(void *whole) {
    desc_budget_spend(whole, DESC_WORK_PER_MS);
    return desc_budget_is_spent(whole);
}

/* A part of a budget, which is charged by the millisecond as the part is spent. */
static inline desc_budget desc_budget_part(desc_budget *whole, int64_t work) {
    return (desc_budget){work < whole->work ? work : whole->work, desc_budget_charge_whole, whole,
                         DESC_WORK_PER_MS};
}
