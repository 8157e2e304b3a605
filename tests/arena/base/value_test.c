#include "arena/base/value.h"
#include "tests/support/process.h"

static desc_error error;

Test(value, integers_take_signs_as_people_type_them) {
    int64_t value;
    cr_expect(parse_integer("+20", -99, 99, &value, &error) && value == 20);
    cr_expect(parse_integer("\u221210", -99, 99, &value, &error) && value == -10);
    cr_expect(parse_integer("\u20132", -99, 99, &value, &error) && value == -2);
    cr_expect(parse_integer("010", -99, 99, &value, &error) && value == 10);
    const char *bad[] = {"", "-", "--1", "1.5", "1,000", "0x10", "1 2", "100", "ten"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        cr_expect_not(parse_integer(bad[i], -99, 99, &value, &error), "%s", bad[i]);
    }
    cr_expect_not(parse_integer("99999999999999999999", 0, INT64_MAX, &value, &error));
}

Test(value, reals_are_finite_and_decimal) {
    double value;
    cr_expect(parse_real("-.5", -1, 1, &value, &error) && value == -0.5);
    const char *bad[] = {"nan", "inf", "1e999", "0x1p0", "0,5", ""};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        cr_expect_not(parse_real(bad[i], -1e308, 1e308, &value, &error), "%s", bad[i]);
    }
}

Test(value, seeds_have_64_bits) {
    uint64_t seed;
    cr_expect(parse_seed("18446744073709551615", &seed, &error) && seed == UINT64_MAX);
    cr_expect_not(parse_seed("18446744073709551616", &seed, &error));
    cr_expect_not(parse_seed("-1", &seed, &error));
}

Test(value, times_and_sizes_need_their_units) {
    int64_t value;
    cr_expect(parse_duration("10 s", &value, &error) && value == 10000000);
    cr_expect(parse_duration("0.25S", &value, &error) && value == 250000);
    cr_expect_str_eq(format_duration(250000).text, "250ms");
    cr_expect(parse_memory("512MB", &value, &error) && value == 512 << 20);
    cr_expect_str_eq(format_memory(3LL << 29).text, "1536M");
    cr_expect_not(parse_duration("10", &value, &error));
    EXPECT_HAS(error.message, "such as 10s");
    cr_expect_not(parse_duration("0s", &value, &error));
    cr_expect_not(parse_memory("1e30G", &value, &error));
}
