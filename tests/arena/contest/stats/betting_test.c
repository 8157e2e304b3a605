#include <criterion/criterion.h>
#include <desc/random.h>
#include <math.h>

#include "arena/contest/stats/betting.h"

enum { MAX_PAIRS = 200, BATCH = 20, TRIALS = 200 };

/* Differences of a given mean: a loss on one grid in so many, and a steady win on the others. */
typedef struct source {
    double mean, loss, limit;
    uint32_t one_in;
} source;

static void draw(const source *from, desc_random *random, double *differences, size_t count) {
    double win = (from->mean * from->one_in + from->loss) / (from->one_in - 1);
    for (size_t i = 0; i < count; i++) {
        differences[i] = desc_random_below(random, from->one_in) ? win : -from->loss;
    }
}

/* How often the interval leaves out the true mean at any of its looks. That covers a fixed count,
 * which is one look, and --until-clear, which stops at the first verdict. */
static double rate_of_misses(source from) {
    desc_random random = desc_random_seeded(from.one_in);
    int misses = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double differences[MAX_PAIRS];
        bool missed = false;
        draw(&from, &random, differences, MAX_PAIRS);
        for (size_t count = BATCH; count <= MAX_PAIRS && !missed; count += BATCH) {
            comparison found = compare_by_betting(differences, count, from.limit);
            missed = found.low > from.mean || found.high < from.mean;
        }
        misses += missed;
    }
    return (double)misses / TRIALS;
}

Test(betting, equal_means_are_called_different_at_most_one_time_in_twenty_at_any_rate_of_loss) {
    const uint32_t rates[] = {2, 5, 10, 20, 50, 200};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        cr_expect_leq(rate_of_misses((source){0, 1, 1, rates[i]}), 0.05, "1 in %u", rates[i]);
    }
}

/* On 20x20 cells there may be 2,000 points to gain, and 12,800 more to lose by wandering. */
Test(betting, the_same_holds_in_points_where_a_loss_is_far_more_than_the_gain) {
    cr_expect_leq(rate_of_misses((source){0, 14800, 24800, 20}), 0.05);
    cr_expect_leq(rate_of_misses((source){0, 24800, 24800, 100}), 0.05);
}

Test(betting, the_interval_holds_a_mean_that_is_not_zero) {
    cr_expect_leq(rate_of_misses((source){0.3, 1, 1, 10}), 0.05);
    cr_expect_leq(rate_of_misses((source){-0.2, 1, 1, 3}), 0.05);
}

Test(betting, the_sign_flip_test_takes_a_rare_loss_for_a_lead) {
    desc_random random = desc_random_seeded(1);
    int leads = 0;
    for (int trial = 0; trial < 50; trial++) {
        double differences[13];
        draw(&(source){0, 1, 1, 20}, &random, differences, 13);
        leads += compare_paired(differences, 13).verdict == VERDICT_BETTER;
    }
    cr_expect_geq(leads, 15); /* 0.95^13 = 51% meet no loss */
}

/* The mean of (1 + stake / 20)^n over the six stakes is 39.4 for 98 pairs, and 41.1 for 99. */
Test(betting, a_steady_lead_is_proved_when_the_capital_reaches_forty) {
    double differences[MAX_PAIRS];
    for (int sign = -1; sign <= 1; sign += 2) {
        for (size_t i = 0; i < MAX_PAIRS; i++) {
            differences[i] = sign * 0.05;
        }
        cr_expect_eq(compare_by_betting(differences, 98, 1).verdict, VERDICT_UNCLEAR);
        cr_expect_eq(compare_by_betting(differences, 99, 1).verdict,
                     sign > 0 ? VERDICT_BETTER : VERDICT_WORSE);
        cr_expect_eq(pairs_for_verdict(differences, 10, 1000), 100);
        cr_expect_eq(pairs_for_verdict(differences, 10, 90), 0);
    }
}

Test(betting, the_interval_stays_within_the_limit_and_holds_the_mean) {
    const double extremes[] = {7, 7, 7, 7, 7, 7, 7};
    comparison none = compare_by_betting(NULL, 0, 7), all = compare_by_betting(extremes, 7, 7);
    cr_expect(none.low == -7 && none.high == 7 && none.verdict == VERDICT_UNCLEAR);
    cr_expect(all.low > 0 && all.low < 7 && all.high == 7);
    cr_expect_eq(compare_by_betting(extremes, 6, 7).verdict, VERDICT_UNCLEAR);
}

Test(betting, ties_leave_room_for_what_has_not_been_met) {
    const double ties[300] = {0};
    comparison found = compare_by_betting(ties, 300, 1);
    cr_expect(found.high > 3.0 / 300 && found.high < 6.0 / 300);
    cr_expect_eq(found.low, -found.high);
    cr_expect_eq(pairs_for_verdict(ties, 300, 100000), 0);
}
