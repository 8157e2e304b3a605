#include <criterion/criterion.h>
#include <desc/random.h>
#include <math.h>

#include "arena/contest/stats/sequential.h"

typedef double source(desc_random *random);

static double uniform(desc_random *random) {
    return desc_random_unit(random) - 0.5;
}

static double heavy_tails(desc_random *random) {
    return 0.01 * tan(M_PI * uniform(random));
}

static double mostly_ties(desc_random *random) {
    return desc_random_below(random, 5) ? 0 : heavy_tails(random);
}

/* Many small wins, cancelled by a few large losses. */
static double one_loss_in_ten(desc_random *random) {
    return desc_random_below(random, 10) ? 0.01 : -0.09;
}

static double one_loss_in_twenty(desc_random *random) {
    return desc_random_below(random, 20) ? 0.05 : -0.95;
}

static double small_lead(desc_random *random) {
    return 0.01 + 0.05 * uniform(random);
}

/* Looks after every 10 pairs, and checks each interval on the way. */
static comparison run_until_clear(source *draw, desc_random *random) {
    enum { MAX_PAIRS = 150 };
    double differences[MAX_PAIRS];
    comparison found = {0};
    for (size_t count = 0; count < MAX_PAIRS && found.verdict == VERDICT_UNCLEAR;) {
        for (size_t end = count + 10; count < end; count++) {
            differences[count] = draw(random);
        }
        found = compare_sequential(differences, count, 1, count == MAX_PAIRS);
        bool agrees = found.low < found.mean && found.mean < found.high &&
                      (found.verdict == VERDICT_BETTER) == (found.low > 0) &&
                      (found.verdict == VERDICT_WORSE) == (found.high < 0);
        if (!agrees) {
            cr_assert_fail("%g, from %g to %g", found.mean, found.low, found.high);
        }
    }
    return found;
}

static double rate_of_verdicts(source *draw, int trials) {
    desc_random random = desc_random_seeded(1);
    int verdicts = 0;
    for (int trial = 0; trial < trials; trial++) {
        verdicts += run_until_clear(draw, &random).verdict != VERDICT_UNCLEAR;
    }
    return (double)verdicts / trials;
}

Test(sequential, symmetric_noise_is_called_a_difference_at_most_one_time_in_twenty) {
    cr_expect_leq(rate_of_verdicts(uniform, 200), 0.05);
    cr_expect_leq(rate_of_verdicts(heavy_tails, 200), 0.05);
    cr_expect_leq(rate_of_verdicts(mostly_ties, 200), 0.05);
}

/* The second is the limit of what the test assumes: 0.95^60 = 4.6% of runs meet no loss in time.
 * Its allowance is two standard errors. */
Test(sequential, small_wins_that_large_losses_cancel_are_no_lead) {
    cr_expect_leq(rate_of_verdicts(one_loss_in_ten, 200), 0.05);
    cr_expect_leq(rate_of_verdicts(one_loss_in_twenty, 500), 0.07);
}

Test(sequential, a_small_steady_lead_is_found_and_measured) {
    desc_random random = desc_random_seeded(2);
    for (int trial = 0; trial < 20; trial++) {
        comparison found = run_until_clear(small_lead, &random);
        cr_expect_eq(found.verdict, VERDICT_BETTER);
        cr_expect(found.pairs >= 60 && found.pairs <= 90, "%zu", found.pairs);
        cr_expect(found.low < 0.01 && found.high > 0.01);
    }
}

Test(sequential, ties_leave_room_for_what_has_not_been_met) {
    const double ties[300] = {0};
    comparison found = compare_sequential(ties, 300, 1, true);
    cr_expect_float_eq(found.low, -0.01, 1e-9);
    cr_expect_float_eq(found.high, 0.01, 1e-9);
    cr_expect(isinf(compare_sequential(ties, 5, 1, true).high));
}
