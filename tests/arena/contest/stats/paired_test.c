#include <criterion/criterion.h>
#include <desc/random.h>
#include <math.h>

#include "arena/contest/stats/paired.h"

static double normal(desc_random *random) {
    double radius = sqrt(-2 * log(1 - desc_random_unit(random)));
    return radius * cos(2 * M_PI * desc_random_unit(random));
}

static double cauchy(desc_random *random) {
    return tan(M_PI * (desc_random_unit(random) - 0.5));
}

/* As real differences are: mostly ties, with a few large ones. */
static double mostly_ties(desc_random *random) {
    return desc_random_below(random, 3) ? 0 : round(50 * cauchy(random));
}

static double rate_of_verdicts(double (*draw)(desc_random *), size_t pairs) {
    enum { TRIALS = 1000 };
    desc_random random = desc_random_seeded(pairs);
    double differences[40];
    int verdicts = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        for (size_t i = 0; i < pairs; i++) {
            differences[i] = draw(&random);
        }
        verdicts += compare_paired(differences, pairs).verdict != VERDICT_UNCLEAR;
    }
    return (double)verdicts / TRIALS;
}

/* 5%, give or take three standard errors of 1,000 trials. */
Test(paired, equal_strategies_are_called_different_about_one_time_in_twenty) {
    const double rates[] = {rate_of_verdicts(normal, 10), rate_of_verdicts(normal, 24),
                            rate_of_verdicts(cauchy, 10), rate_of_verdicts(cauchy, 24)};
    for (size_t i = 0; i < 4; i++) {
        cr_expect(rates[i] > 0.029 && rates[i] < 0.071, "%zu: %f", i, rates[i]);
    }
    cr_expect_lt(rate_of_verdicts(mostly_ties, 40), 0.071);
}

/* The test itself, by flipping signs in every way. */
static bool rejects(const double *differences, size_t count, double centre) {
    unsigned at_least = 0;
    unsigned at_most = 0;
    for (unsigned flips = 0; flips < 1U << count; flips++) {
        double change = 0;
        for (size_t i = 0; i < count; i++) {
            change -= flips >> i & 1 ? 2 * (differences[i] - centre) : 0;
        }
        at_least += change >= 0;
        at_most += change <= 0;
    }
    return 2.0 * fmin(at_least, at_most) / (1U << count) <= 0.05;
}

Test(paired, the_interval_is_exactly_what_the_test_does_not_reject) {
    desc_random random = desc_random_seeded(1);
    double differences[13];
    for (size_t count = 6; count <= 13; count++) {
        for (size_t i = 0; i < count; i++) {
            differences[i] = 1 + cauchy(&random);
        }
        comparison found = compare_paired(differences, count);
        cr_expect(rejects(differences, count, found.low - 1e-9));
        cr_expect_not(rejects(differences, count, found.low + 1e-9));
        cr_expect_not(rejects(differences, count, found.high - 1e-9));
        cr_expect(rejects(differences, count, found.high + 1e-9));
        cr_expect_eq(found.verdict != VERDICT_UNCLEAR, rejects(differences, count, 0));
    }
}

/* rollout_beam less nearest on the reference suite, which Student's t calls unclear. */
Test(paired, sixteen_wins_out_of_sixteen_are_clear_despite_a_heavy_tail) {
    const double differences[] = {20, 108, 36,   124,  1440, 12894, 12, 70,
                                  30, 188, 1024, 1572, 60,   422,   24, 116};
    comparison found = compare_paired(differences, 16);
    cr_expect_eq(found.verdict, VERDICT_BETTER);
    cr_expect(found.low > 0 && found.low < found.mean && found.mean < found.high);
}
