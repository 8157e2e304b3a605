/* A betting confidence sequence (Waudby-Smith and Ramdas, 2024). To test that the mean is at most
 * c, bet on each difference being above c, at a range of fixed stakes. If it is not, the capital is
 * a supermartingale, and by Ville's inequality it ever grows 40-fold with a chance of at most 2.5%.
 * The interval is every c that neither this bet nor the opposite one rejects.
 *
 * Differences have no known bound, so a round can at most double the capital or lose it all. That
 * is a fair bet at any stake if they are symmetric. If they are not, it is still fair at each stake
 * that can pay the largest loss, and the higher stakes are ruined when that loss is first met. */
#include "arena/contest/stats/sequential.h"

#include <math.h>

enum {
    REJECTING_CAPITAL = 40,
    /* The stakes are powers of two; the lowest is ruined by about 2^6 full losses at once. */
    LOWEST_STAKE = -6,
    STAKE_COUNT = 18,
    ROUNDS_TO_A_LOG = 16, /* so few factors cannot underflow */
    BISECTIONS = 32,
};

typedef struct bet {
    const double *differences;
    size_t count;
    double full_loss;
    double sign; /* -1 turns the differences round, for the interval's upper end */
} bet;

static double capital(const bet *on, double centre, double stake) {
    double logarithm = 0, product = 1;
    for (size_t i = 0; i < on->count; i++) {
        double gain = stake * (on->sign * on->differences[i] - centre);
        if (gain <= -1) {
            return 0;
        }
        product *= gain < 1 ? 1 + gain : 2;
        if ((i + 1) % ROUNDS_TO_A_LOG == 0) {
            logarithm += log(product);
            product = 1;
        }
    }
    return exp(logarithm + log(product));
}

static bool rejects(const bet *on, double centre) {
    double sum = 0;
    for (int i = 0; i < STAKE_COUNT; i++) {
        sum += capital(on, centre, ldexp(1, LOWEST_STAKE + i - ilogb(on->full_loss)));
    }
    return sum / STAKE_COUNT >= REJECTING_CAPITAL;
}

/* The capital falls as the centre rises. At the mean it is at most 1, and far below it doubles in
 * every round, which is enough from MIN_DECISIVE_PAIRS on. */
static double highest_rejected(const bet *on, double mean) {
    double distance = on->full_loss;
    while (!rejects(on, mean - distance)) {
        distance *= 2;
    }
    double rejected = mean - distance;
    for (int i = 0; i < BISECTIONS; i++) {
        distance /= 2;
        rejected += rejects(on, rejected + distance) ? distance : 0;
    }
    return rejected;
}

/* The bet knows only the losses that it has met, so the interval also leaves room for full losses
 * that have not come yet. A small lead would take hundreds of pairs to outweigh those, so with
 * enough pairs it is let stand. */
static double lower_end(const bet *on, double mean, bool has_enough) {
    double low = highest_rejected(on, mean);
    double cautious = fmin(low, mean - RULE_OF_THREE * on->full_loss / (double)on->count);
    return has_enough && low > 0 && cautious <= 0 ? low : cautious;
}

comparison compare_sequential(const double *differences, size_t count, double full_loss,
                              bool is_last) {
    comparison result = comparison_start(differences, count);
    bool has_enough = is_last || count >= ENOUGH_PAIRS;
    if (count >= MIN_DECISIVE_PAIRS) {
        result.low = lower_end(&(bet){differences, count, full_loss, 1}, result.mean, has_enough);
        result.high =
            -lower_end(&(bet){differences, count, full_loss, -1}, -result.mean, has_enough);
    }
    result.verdict = verdict_of_interval(&result);
    return result;
}
