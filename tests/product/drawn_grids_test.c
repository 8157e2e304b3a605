/* --gen, --size and --count, and the keys of [tournament] that stand for them. */
#include "tests/support/arena.h"

static json_t *run_with(const char *flags) {
    return json_of(succeeded(SHELL("desc run bfs --format json %s", flags)).out);
}

Test(drawn_grids, several_families_play_what_each_would_alone) {
    run_with("--gen maze --size 9x9 --count 9");
    run_with("--gen rooms --size 9x9 --count 9");
    json_t *both = run_with("--gen maze --gen rooms --gen maze --size 9x9 --count 9");
    cr_expect_eq(integer_at(both, "reused"), 18);
    cr_expect_eq(integer_at(both, "played"), 0);

    run_with("--gen mixed --size 9x9 --count 9");
    both = run_with("--gen mixed --gen maze --size 9x9 --count 9");
    cr_expect_eq(integer_at(both, "reused"), 9 + 9 - 1);
    cr_expect_eq(integer_at(both, "played"), 0);
}

Test(drawn_grids, flags_override_the_configuration_key_by_key) {
    scratch_file("my.ini", "[tournament]\ngen = maze, Rooms\nsize = 9x9\ncount = 3\n");
    run_with("--gen maze --gen rooms --size 9x9 --count 3");
    cr_expect_eq(integer_at(run_with("-c my.ini"), "reused"), 6);
    cr_expect_str_eq(sql_value(".desc/results.db", "SELECT count(DISTINCT tournament) FROM runs"),
                     "1");
    cr_expect_eq(integer_at(run_with("-c my.ini --gen maze"), "reused"), 3);
    cr_expect_eq(count_at(run_with("-c my.ini --count 1"), "matches"), 2);
    cr_expect_eq(count_at(run_with("-c my.ini -g comb"), "matches"), 1);
    cr_expect_eq(count_at(run_with("-c my.ini --set tournament.grids=comb"), "matches"), 1);
    cr_expect_eq(json_array_size(DESC_JSON("list", "grids", "-c", "my.ini")), 6);
    succeeded(DESC("compare", "bfs", "coil", "-c", "my.ini", "--until-clear", "--max-grids", "10"));
}

Test(drawn_grids, what_cannot_be_drawn_is_refused) {
    scratch_file("both.ini", "[tournament]\ngrids = comb\ngen = maze\n");
    EXPECT_REFUSED(DESC("run", "-c", "both.ini"), "both.ini:3: gen draws grids in place of");
    EXPECT_REFUSED(DESC("run", "--set", "tournament.gen=mace"), "maze");
    EXPECT_REFUSED(DESC("run", "--gen", "maze", "--gen", "rooms", "--count", "60000"), "too many");
    need_unsanitized_build();
    EXPECT_REFUSED(SHELL("ulimit -v 4000000; desc run --gen dense --size 2048x2048 --count 1000"),
                   "of memory");
}
