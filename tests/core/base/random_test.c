#include <criterion/criterion.h>
#include <desc/random.h>

Test(random, gives_the_published_splitmix64_sequence) {
    desc_random random = desc_random_seeded(1234567);
    cr_assert_eq(desc_random_next(&random), 6457827717110365317U);
    cr_assert_eq(desc_random_next(&random), 3203168211198807973U);
    cr_assert_eq(desc_random_next(&random), 9817491932198370423U);
}

Test(random, below_is_even_when_the_count_nearly_fills_32_bits) {
    /* Without redrawing, multiples of 3 would come up half the time. */
    desc_random random = desc_random_seeded(1);
    int multiples = 0;
    for (int i = 0; i < 30000; i++) {
        multiples += desc_random_below(&random, 3U << 30) % 3 == 0;
    }
    cr_assert(multiples > 9600 && multiples < 10400, "%d", multiples);
    cr_assert_eq(desc_random_below(&random, 0), 0);
    cr_assert_eq(desc_random_below(&random, 1), 0);
}
