#include <criterion/criterion.h>
#include <math.h>

#include "arena/lab/crossing.h"

static int count_crossable(int32_t side) {
    crossing square;
    crossing_init(&square, side);
    int count = 0;
    for (uint32_t walls = 0; walls < 1U << side * side; walls++) {
        for (int32_t i = 0; i < side * side; i++) {
            *crossing_cell(&square, i / side, i % side) = walls >> i & 1 ? DESC_WALL : DESC_FREE;
        }
        count += crossing_is_possible(&square);
    }
    crossing_free(&square);
    return count;
}

/* OEIS A359576. */
Test(crossing, counts_of_crossable_grids_are_the_published_ones) {
    cr_expect_eq(count_crossable(2), 7);
    cr_expect_eq(count_crossable(3), 197);
    cr_expect_eq(count_crossable(4), 22193);
}

/* At a density of one half every grid is as likely as any other, so 197 in 512 are still open. */
Test(crossing, drawn_limits_agree_with_those_counts) {
    enum { DRAWS = 20000 };
    crossing square;
    crossing_init(&square, 3);
    desc_random random = desc_random_seeded(1);
    int open = 0;
    for (int i = 0; i < DRAWS; i++) {
        open += crossing_draw_limit(&square, &random) > 0.5;
    }
    cr_expect_lt(fabs((double)open / DRAWS - 197.0 / 512), 0.012);
    crossing_free(&square);
}
