/* A betting confidence sequence (Waudby-Smith and Ramdas, 2024). To test that the mean is at most
 * c, bet on each difference being above c. A stake is the part of the capital that the lowest
 * possible difference would lose, and the capital is the mean over a few fixed stakes. If the mean
 * is at most c, the capital is a supermartingale, and by Ville's inequality it ever grows 40-fold
 * with a chance of at most 2.5%. The interval is every c that neither this bet nor the opposite one
 * rejects. */
#include "arena/contest/stats/betting.h"

#include <math.h>

#include "arena/base/memory.h"

enum {
    REJECTING_CAPITAL = 40,
    ROUNDS_TO_A_LOG = 16, /* so few factors cannot overflow or underflow */
    BISECTIONS = 40,
};

static const double stakes[] = {0.1, 0.25, 0.5, 0.75, 0.9, 0.98};
enum { STAKE_COUNT = COUNT_OF(stakes) };

typedef struct bet {
    const double *differences;
    size_t count;
    double scale; /* to within -1 and 1; a negative one makes it the opposite bet */
} bet;

/* The logarithm of the capital, at each stake. */
typedef struct growth {
    double at[STAKE_COUNT];
} growth;

static growth growth_of(const bet *on, double centre) {
    growth found = {0};
    for (size_t k = 0; k < STAKE_COUNT; k++) {
        double product = 1, rate = stakes[k] / (1 + centre);
        for (size_t i = 0; i < on->count; i++) {
            product *= 1 + rate * (on->scale * on->differences[i] - centre);
            if ((i + 1) % ROUNDS_TO_A_LOG == 0 || i + 1 == on->count) {
                found.at[k] += log(product);
                product = 1;
            }
        }
    }
    return found;
}

/* Whether that growth, `times` over, is enough. */
static bool rejects(growth found, double times) {
    double sum = 0;
    for (size_t k = 0; k < STAKE_COUNT; k++) {
        sum += exp(times * found.at[k]);
    }
    return sum / STAKE_COUNT >= REJECTING_CAPITAL;
}

/* The capital falls as the centre rises, and at the mean it is at most 1. */
static double highest_rejected(const bet *on) {
    double rejected = -1;
    for (int i = 0; i < BISECTIONS; i++) {
        double centre = rejected + ldexp(1, -i);
        rejected = rejects(growth_of(on, centre), 1) ? centre : rejected;
    }
    return rejected;
}

comparison compare_by_betting(const double *differences, size_t count, double limit) {
    comparison result = comparison_start(differences, count);
    result.low = limit * highest_rejected(&(bet){differences, count, 1 / limit});
    result.high = 0 - limit * highest_rejected(&(bet){differences, count, -1 / limit});
    result.verdict = verdict_of_interval(&result);
    return result;
}

/* 10, 20, ... 200, 300, ... 2000, 3000, ... */
static size_t next_round_number(size_t number) {
    size_t step = 10;
    while (number >= 20 * step) {
        step *= 10;
    }
    return (number / step + 1) * step;
}

size_t pairs_for_verdict(const double *differences, size_t count, size_t most) {
    double sign = comparison_start(differences, count).mean < 0 ? -1 : 1;
    growth so_far = growth_of(&(bet){differences, count, sign}, 0);
    for (size_t pairs = count; count > 0 && (pairs = next_round_number(pairs)) <= most;) {
        if (rejects(so_far, (double)pairs / (double)count)) {
            return pairs;
        }
    }
    return 0;
}
