#include <math.h>

#include "tests/support/arena.h"

/* A folder of rows of spam, of different lengths, all longer than `hill` goes. */
static const char *rows(int count) {
    succeeded(SHELL("mkdir rows && for n in $(seq %d); do "
                    "printf ..%%s \"$(printf '*%%.0s' $(seq $((50 + n))))\" > rows/$n.grid; done",
                    count));
    return "rows";
}

static const char *hill(void) {
    return copy_plugin("hill", "hill.so");
}

Test(tune, finds_the_top_and_checks_it_on_other_grids) {
    json_t *found =
        DESC_JSON("tune", hill(), "depth", "weight", "idle", "-g", rows(18), "--matches", "900");
    cr_expect_eq(integer_at(found, "best.depth"), 7);
    cr_expect_lt(fabs(log10(number_at(found, "best.weight") / 300)), 0.25);
    cr_expect_leq(integer_at(found, "matches"), 900);
    cr_expect_gt(integer_at(found, "faults"), 0);
    cr_expect(json_is_true(json_at(found, "parameters.0.mattered")));
    cr_expect(json_is_true(json_at(found, "parameters.1.mattered")));
    cr_expect(json_is_false(json_at(found, "parameters.2.mattered")));
    cr_expect_str_eq(string_at(found, "check.verdict"), "better");
    cr_expect_eq(integer_at(found, "check.pairs"), 6);

    json_t *match = DESC_JSON("play", string_at(found, "strategy"), "rows/1.grid");
    cr_expect_eq(integer_at(match, "crunched"), 45);
}
